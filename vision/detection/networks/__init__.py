"""The neural detectors: one file a runtime."""
