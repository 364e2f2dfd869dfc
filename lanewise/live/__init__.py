"""`lanewise watch`: live cameras through the pipeline of `analyze`, into a run folder."""
