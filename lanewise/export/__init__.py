"""Writing results: the run folder, and the files exported from its store."""
