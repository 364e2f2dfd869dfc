"""The benchmark of the methods that use roads."""
