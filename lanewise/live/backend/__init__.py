"""What the run folder's machine keeps for each camera, and how a camera calls it."""
