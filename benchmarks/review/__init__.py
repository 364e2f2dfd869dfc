"""How quickly the review page answers, measured in Chromium."""
