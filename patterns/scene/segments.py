"""Learned tracepoints as scene.json holds them: short directed pieces of real tracks, packed into text."""

import base64

import numpy as np

from tracepoints.tracks import Floats

#: A piece that lies on a pattern. `ends` are its start and end, each a share of the way along the centre line and
#: an offset in lane widths. `keeps` says that its vehicle followed that pattern throughout.
ON_PATTERN = np.dtype([("vehicle", "<u2"), ("keeps", "?"), ("ends", "<f2", (2, 2))])
#: A piece that lies on none. Its ends are in the input's coordinates, which may be metres on a national grid.
OFF_PATTERN = np.dtype([("vehicle", "<u2"), ("ends", "<f8", (2, 2))])

Segments = np.ndarray


def packed(kind: np.dtype, ends: Floats, **columns: np.ndarray) -> str:
    segments = np.zeros(len(ends), kind)
    for name, column in {"ends": ends, **columns}.items():
        segments[name] = column
    return base64.b64encode(segments.tobytes()).decode()


def unpacked(kind: np.dtype, text: str) -> Segments:
    """Raises ValueError for text that `packed` did not make."""
    segments = np.frombuffer(base64.b64decode(text, validate=True), kind)
    if not np.isfinite(segments["ends"]).all():
        raise ValueError("holds a place that is not a number")
    return segments
