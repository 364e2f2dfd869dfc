"""Tracks against a scene: online matching for the rules, and counting."""
