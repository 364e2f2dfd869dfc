"""Writing to the run folder, and deleting what is too old."""
