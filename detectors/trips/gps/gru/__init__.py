"""The GRU method: labels for points, and a network that predicts them."""
