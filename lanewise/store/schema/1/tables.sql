-- Times are seconds on the camera's timeline, except those named *_unix.

CREATE TABLE cameras (
    name TEXT PRIMARY KEY,
    folder TEXT NOT NULL,      -- of its scene.json, within the run folder; '' for the run folder itself
    detector TEXT NOT NULL,
    frame_size TEXT NOT NULL,  -- JSON: [width, height] or null
    notices TEXT NOT NULL,     -- JSON: a list of sentences
    bin_s INTEGER NOT NULL,    -- the length of a bin in counts.csv
    time_zone TEXT             -- in which bins are named; null for the offset of its first source
);

-- A stretch watched without a break: a file, or one connection to a camera.
CREATE TABLE sources (
    camera TEXT NOT NULL REFERENCES cameras ON DELETE CASCADE,
    start_s REAL NOT NULL,
    end_s REAL NOT NULL,
    path TEXT,                 -- JSON, since a name need not be UTF-8
    is_video INTEGER NOT NULL,
    shift_s REAL NOT NULL,
    clock TEXT,                -- ISO 8601
    offset TEXT NOT NULL,      -- JSON
    suspended TEXT NOT NULL,   -- JSON
    PRIMARY KEY (camera, start_s)
);

-- Tracepoints in chunks by time, each a Parquet track file.
CREATE TABLE tracks (
    camera TEXT NOT NULL REFERENCES cameras ON DELETE CASCADE,
    first_s REAL NOT NULL,
    last_s REAL NOT NULL,
    draft INTEGER NOT NULL,    -- 1 for a live camera's newest chunk, which is replaced as it grows
    parquet BLOB NOT NULL
);
CREATE INDEX draft_tracks ON tracks (camera) WHERE draft;
CREATE INDEX tracks_by_time ON tracks (camera, last_s, first_s);

CREATE TABLE events (
    event_id TEXT PRIMARY KEY,
    camera TEXT NOT NULL REFERENCES cameras ON DELETE CASCADE,
    track_id NOT NULL,         -- a whole number or text
    kind TEXT NOT NULL,
    severity TEXT NOT NULL,
    start REAL NOT NULL,
    raised REAL NOT NULL,
    "end" REAL NOT NULL,
    start_unix REAL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    from_pattern INTEGER,
    to_pattern INTEGER,
    sequence TEXT NOT NULL,
    class TEXT,
    speed_kmh REAL,
    probabilities TEXT NOT NULL  -- JSON: [[time, {pattern: probability}], ...]
);
CREATE INDEX events_by_time ON events (camera, start, "end");
CREATE INDEX events_critical ON events (camera, start_unix, event_id) WHERE severity = 'critical';

-- A row for each vehicle counted.
CREATE TABLE passages (
    camera TEXT NOT NULL REFERENCES cameras ON DELETE CASCADE,
    track_id NOT NULL,
    time REAL NOT NULL,
    pattern INTEGER NOT NULL,
    class TEXT NOT NULL,
    speed_kmh REAL,
    PRIMARY KEY (camera, time, track_id)
) WITHOUT ROWID;

-- What people said of an incident. It names no camera row and no track, so it outlives a re-analysis.
CREATE TABLE verdicts (
    event_id TEXT UNIQUE,      -- the event that it now belongs to; null while none matches
    camera TEXT NOT NULL,
    kind TEXT NOT NULL,
    start REAL NOT NULL,
    raised REAL NOT NULL,
    "end" REAL NOT NULL,
    start_unix REAL,
    source TEXT,               -- JSON: the name of the file that shows it
    source_start REAL NOT NULL,
    x REAL NOT NULL,
    y REAL NOT NULL,
    verdict TEXT CHECK (verdict IN ('confirmed', 'dismissed')),
    note TEXT NOT NULL DEFAULT '',
    given_unix REAL NOT NULL   -- any row also acknowledges its event's alarm
);

-- One row of numbers that change when those things happen, so that a reader knows what to read again.
CREATE TABLE marks (events_deleted INTEGER NOT NULL, verdicts_changed INTEGER NOT NULL);
INSERT INTO marks VALUES (random(), random());
CREATE TRIGGER event_deleted AFTER DELETE ON events BEGIN UPDATE marks SET events_deleted = random(); END;
CREATE TRIGGER verdict_changed AFTER UPDATE ON verdicts BEGIN UPDATE marks SET verdicts_changed = random(); END;

-- How each live camera is doing now, and each change of its state.
CREATE TABLE health (
    camera TEXT PRIMARY KEY REFERENCES cameras ON DELETE CASCADE,
    state TEXT NOT NULL,
    detail TEXT NOT NULL,
    learned REAL NOT NULL,
    lag_s REAL NOT NULL,
    detection_hz REAL NOT NULL,
    degraded TEXT NOT NULL,    -- JSON: a list of sentences
    updated_unix REAL NOT NULL
);
CREATE TABLE health_log (
    camera TEXT NOT NULL REFERENCES cameras ON DELETE CASCADE,
    at_unix REAL NOT NULL,
    state TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX health_log_by_time ON health_log (camera, at_unix);

-- Times when a camera's alerts are held back. Rows are never deleted: they are the log.
CREATE TABLE suppressions (
    id INTEGER PRIMARY KEY,
    camera TEXT NOT NULL,
    zone TEXT NOT NULL,        -- '' for the whole picture
    polygon TEXT NOT NULL,     -- JSON: the zone's corners, or []
    kinds TEXT NOT NULL,       -- JSON: [] for every kind
    start_unix REAL NOT NULL,
    end_unix REAL NOT NULL,
    reason TEXT NOT NULL,
    added_by TEXT NOT NULL,
    added_unix REAL NOT NULL,
    ended_by TEXT              -- set if it was ended early
);
CREATE TABLE suppressed (
    event_id TEXT PRIMARY KEY,
    suppression INTEGER NOT NULL REFERENCES suppressions
);

-- A live event's snapshot and clip. They outlive its row in events when the rules are run again.
CREATE TABLE media (
    event_id TEXT PRIMARY KEY,
    camera TEXT NOT NULL REFERENCES cameras ON DELETE CASCADE,
    snapshot_s REAL NOT NULL,
    snapshot TEXT,
    clip TEXT,
    clip_start_s REAL,
    clip_end_s REAL,
    size_bytes INTEGER NOT NULL
);
CREATE INDEX media_by_time ON media (camera, snapshot_s);

-- Alerts that have yet to be delivered.
CREATE TABLE outbox (
    destination TEXT NOT NULL,
    event_id TEXT NOT NULL,
    message TEXT NOT NULL,     -- JSON
    added_unix REAL NOT NULL,
    UNIQUE (destination, event_id)
);

-- What `watch` needs of each camera in order to carry on after a restart.
CREATE TABLE bookmarks (
    camera TEXT PRIMARY KEY REFERENCES cameras ON DELETE CASCADE,
    last_track_id INTEGER NOT NULL,
    learning_since_s REAL,
    reference TEXT,
    given_scene TEXT
);
