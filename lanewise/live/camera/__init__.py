"""One camera's frames to tracks, events, counts and clips."""
