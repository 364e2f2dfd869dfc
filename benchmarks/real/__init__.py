"""Alarms on real traffic: motorway detections, junction tracks from drones, and video clips."""
