"""How a scene's patterns lie to one another: lanes, arms, junctions and names."""
