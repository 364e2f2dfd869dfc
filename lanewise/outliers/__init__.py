"""Outliers among whole GPS or number-plate trips: fitting and saving methods, and their results."""
