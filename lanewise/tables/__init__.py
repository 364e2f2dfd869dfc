"""Events and counts as tables, for the store and for the CSV files."""
