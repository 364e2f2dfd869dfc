"""Frames to boxes: the detectors, and when and where they run."""
