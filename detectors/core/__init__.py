"""What the rules share: the engine that runs them, events and their evidence."""
