"""Reading tracks and detections from files and data frames. track_file.py is the way in."""
