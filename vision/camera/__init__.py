"""What the camera itself does: shake, cuts, shifts of view, and the empty road behind the traffic."""
