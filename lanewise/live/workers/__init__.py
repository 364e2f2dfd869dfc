"""The processes that run cameras, and how they share the cores."""
