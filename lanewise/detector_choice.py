"""Which detector a command uses."""

import os

from lanewise.progress import Progress
from vision import Detector, load_detector


def model_named(model: str | None) -> str | None:
    """The model named, or else that of LANEWISE_MODEL. None is the default."""
    return model or os.environ.get("LANEWISE_MODEL") or None


def detector_for(model: str | None, progress: Progress) -> Detector:
    detector = load_detector(model_named(model), progress.notice)
    if detector.fallback:
        progress.notice(detector.fallback)
    return detector
