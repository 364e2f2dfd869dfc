-- Every version of each camera's scene.json. Rows name no camera row and are never deleted, so they outlive a re-analysis.
CREATE TABLE scenes (
    id INTEGER PRIMARY KEY,
    camera TEXT NOT NULL,
    saved_unix REAL NOT NULL,
    saved_by TEXT NOT NULL,
    change TEXT NOT NULL,      -- in words: how it differs from the version before
    content BLOB NOT NULL      -- the file, compressed with zlib
);

-- What each camera's stored events and counts were worked out from.
CREATE TABLE applied_scenes (
    camera TEXT PRIMARY KEY REFERENCES cameras ON DELETE CASCADE,
    rules_digest TEXT NOT NULL
);
