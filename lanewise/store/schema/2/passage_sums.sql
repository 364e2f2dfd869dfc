-- A day of the timeline's passages, summed, so that a year of counts is quick to read. A day with no row is summed
-- from passages when it is read.
CREATE TABLE passage_sums (
    camera TEXT NOT NULL REFERENCES cameras ON DELETE CASCADE,
    day INTEGER NOT NULL,      -- time / 86400
    grain_s INTEGER NOT NULL,  -- the length of the slots of time that it was summed over
    counts BLOB NOT NULL,      -- Parquet: by slot, pattern and class
    speeds BLOB NOT NULL,      -- Parquet: by pattern and speed
    PRIMARY KEY (camera, day)
);
CREATE TRIGGER passage_added AFTER INSERT ON passages BEGIN
    DELETE FROM passage_sums WHERE camera = new.camera AND day = CAST(new.time / 86400 AS INTEGER);
END;
CREATE TRIGGER passage_deleted AFTER DELETE ON passages BEGIN
    DELETE FROM passage_sums WHERE camera = old.camera AND day = CAST(old.time / 86400 AS INTEGER);
END;
