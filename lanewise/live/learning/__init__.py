"""Learning a scene from stored traffic while the camera runs."""
