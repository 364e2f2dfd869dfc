"""The commands that measure Lanewise's published figures."""
