"""Boxes to tracks: Kalman filter, association, track lifecycle and offline smoothing."""
