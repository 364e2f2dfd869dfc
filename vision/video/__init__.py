"""Video files to upright frames with real timestamps."""
