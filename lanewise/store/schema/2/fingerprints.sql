-- The input files as they were when analysed. One outside the run folder is read only while it still matches.
CREATE TABLE fingerprints (
    path TEXT PRIMARY KEY,     -- JSON, as in sources
    fingerprint TEXT NOT NULL,
    fps REAL                   -- at which it was read, if it has no timestamps
);
