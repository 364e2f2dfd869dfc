"""Outlier methods for whole GPS and number-plate trips."""
