"""What both uses of a Ray cluster need: joining it, and sending it the detector. One process needs no Ray."""
