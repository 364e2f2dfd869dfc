"""Renders videos/sample.mp4 and its truth, videos/sample.json. Run `python -m videos.make_sample`."""
