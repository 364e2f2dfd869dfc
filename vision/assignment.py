"""The best one-to-one pairing of two sets."""

import lap
import numpy as np

from tracepoints.tracks import Floats, Ints


def assign(likeness: Floats, least: float) -> tuple[Ints, Ints]:
    """The rows and columns of the best one-to-one pairs that are more alike than `least`."""
    if not likeness.size or likeness.max() <= least:
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    columns = lap.lapjv(1 - likeness, extend_cost=True, cost_limit=1 - least)[1]
    rows = np.flatnonzero(columns >= 0)
    return rows, columns[rows]
