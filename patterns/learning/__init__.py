"""Tracks to a scene."""
