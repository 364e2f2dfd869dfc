-- What people said of an incident. It names no camera row and no track, so it outlives a re-analysis.
ALTER TABLE verdicts RENAME TO verdicts_1;
CREATE TABLE verdicts (
    id INTEGER PRIMARY KEY,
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
    given_unix REAL NOT NULL,  -- any row also acknowledges its event's alarm
    given_by TEXT NOT NULL DEFAULT '',
    verdict_revision TEXT NOT NULL DEFAULT '',  -- each names the field's last change in verdict_log
    note_revision TEXT NOT NULL DEFAULT '',
    fingerprint TEXT,          -- of the file that shows it
    path TEXT                  -- JSON: the road user's [[seconds after start, x, y], ...], once its event was replaced
);
INSERT INTO verdicts SELECT rowid, *, '', '', '', NULL, NULL FROM verdicts_1;
DROP TABLE verdicts_1;
CREATE TRIGGER verdict_changed AFTER UPDATE ON verdicts BEGIN UPDATE marks SET verdicts_changed = random(); END;

-- Every change to a verdict or a note. Rows are never deleted.
CREATE TABLE verdict_log (
    id INTEGER PRIMARY KEY,
    verdict_id INTEGER NOT NULL REFERENCES verdicts,
    field TEXT NOT NULL CHECK (field IN ('verdict', 'note', 'acknowledged')),
    value TEXT,
    replaced TEXT,
    given_by TEXT NOT NULL,
    given_unix REAL NOT NULL,
    revision TEXT NOT NULL     -- chosen by the sender, so that a change which is sent twice is made once
);
CREATE INDEX verdict_log_by_verdict ON verdict_log (verdict_id);

-- The first is not 0 while any export lacks a change, and the second while the counts do too.
ALTER TABLE marks ADD COLUMN exports_due INTEGER NOT NULL DEFAULT 0;
ALTER TABLE marks ADD COLUMN counts_due INTEGER NOT NULL DEFAULT 0;
CREATE TRIGGER verdict_logged AFTER INSERT ON verdict_log BEGIN UPDATE marks SET exports_due = random() | 1; END;

INSERT INTO verdict_log SELECT NULL, id, 'verdict', verdict, NULL, '', given_unix, '' FROM verdicts WHERE verdict NOT NULL;
