"""Outliers among number-plate trips: the routes seen, each pair's standard group, and the two measures."""
