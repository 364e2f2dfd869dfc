"""Finding integer keys in a sorted table."""

import numpy as np

from tracepoints.tracks import Ints


def rows_in(table: Ints, keys: Ints) -> Ints:
    """Each key's row in the sorted table, or -1. So a value put last in a column serves keys that it lacks.

    >>> rows_in(np.array([3, 8]), np.array([8, 5, 9])).tolist()
    [1, -1, -1]
    """
    if not len(table):
        return np.full(len(keys), -1)
    rows = np.minimum(np.searchsorted(table, keys), len(table) - 1)
    return np.where(table[rows] == keys, rows, -1)
