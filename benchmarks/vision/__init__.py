"""Speed and accuracy of `lanewise track`, beside Ultralytics' own tracking with the same weights."""

import vision  # noqa: F401  (sets the privacy switches before Ultralytics loads)
