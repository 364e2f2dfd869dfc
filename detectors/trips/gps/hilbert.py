"""The Hilbert curve, which numbers a square's cells so that close numbers are close cells."""

import numpy as np

from tracepoints.tracks import Floats, Ints


def hilbert_index(cells: Floats, order: int) -> Ints:
    """Each (column, row)'s place along the curve through 2**order cells a side. Others go to its edge.

    >>> hilbert_index(np.array([[0, 0], [0, 1], [1, 1], [1, 0]]), 1).tolist()
    [0, 1, 2, 3]
    """
    x, y = np.clip(cells, 0, 2**order - 1).astype(np.int64).T
    index = np.zeros(len(x), np.int64)
    for level in reversed(range(order)):
        half = 1 << level
        right, up = x >= half, y >= half
        index += half * half * ((3 * right) ^ up)
        x, y = x % half, y % half
        x, y = np.where(right & ~up, half - 1 - np.array([x, y]), (x, y))
        x, y = np.where(up, (x, y), (y, x))
    return index
