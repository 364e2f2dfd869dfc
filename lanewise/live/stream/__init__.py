"""One connection to a camera: its address, packets and timestamps."""
