"""Corrections to the spectral clusters."""
