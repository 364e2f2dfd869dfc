"""Input files to each camera's footage."""
