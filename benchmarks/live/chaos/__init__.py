"""Two live cameras under random faults, scored against what was really sent."""
