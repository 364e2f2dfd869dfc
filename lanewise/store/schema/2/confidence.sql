-- From 0 to 1: the figure that raised the event. Null for an event that version 1 stored.
ALTER TABLE events ADD COLUMN confidence REAL;
