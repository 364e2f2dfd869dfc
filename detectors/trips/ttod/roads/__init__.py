"""Road maps: reading OpenStreetMap, and matching trips to it."""
