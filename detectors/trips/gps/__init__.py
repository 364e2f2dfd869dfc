"""Outliers among GPS trips: one file a method, beside the grid and the searches that they share."""
