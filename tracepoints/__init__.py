"""The data: the Tracks table, its readers and writers, cleaning, resampling and distances."""
