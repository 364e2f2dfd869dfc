"""Scenes as files and as pictures."""
