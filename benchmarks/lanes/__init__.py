"""Lane learning and the rules, on real tracks."""
