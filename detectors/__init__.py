"""Tracks and a scene to events: one file a rule."""
