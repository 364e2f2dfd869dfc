"""From the picture to the road seen from above."""
