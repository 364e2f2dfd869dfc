"""A rule and a method for Lanewise."""
