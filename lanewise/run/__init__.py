"""A run folder on disk: its lock, its videos, and what it holds on each camera."""
