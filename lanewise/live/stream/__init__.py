"""One connection to a camera: opening it, and reading its packets."""
