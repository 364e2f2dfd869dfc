"""Wall clocks, time zones, and times as people type them."""
