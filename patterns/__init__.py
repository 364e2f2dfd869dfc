"""Tracks to scene: clustering, centre lines, directions, zones and matching."""
