"""Distances between two sequences of any lengths, for use inside compiled loops.

`distances.dtw_matrix` serves all pairs of equally long paths. These serve searches, which skip most pairs and
give up on the rest as soon as they pass a limit.
"""

import numpy as np

from tracepoints.kernel_cache import njit
from tracepoints.tracks import Floats, Ints


@njit(cache=True)
def hausdorff(a: Floats, b: Floats, limit: float) -> float:
    """The farthest that a point of either (points, 2) path lies from the other; infinity if over `limit`.

    >>> hausdorff(np.array([[0.0, 0.0]]), np.array([[0.0, 0.0], [3.0, 4.0]]), np.inf)
    5.0
    """
    worst = 0.0
    for one, other in ((a, b), (b, a)):
        for i in range(len(one)):
            nearest = np.inf
            for j in range(len(other)):
                nearest = min(nearest, (one[i, 0] - other[j, 0]) ** 2 + (one[i, 1] - other[j, 1]) ** 2)
                if nearest <= worst:
                    break
            if nearest > worst:
                worst = nearest
                if np.sqrt(worst) > limit:
                    return np.inf
    return np.sqrt(worst)


@njit(cache=True)
def weighted_dtw(a: Floats, b: Floats, weights: Floats, limit: float) -> float:
    """The least sum of `weights[i] * |a[i] - b[j]|` over an alignment; infinity if over `limit`.

    >>> weighted_dtw(np.array([[0.0, 1.0], [5.0, 2.0]]), np.array([[0.0, 0.0], [5.0, 0.0]]), np.ones(2), 9.0)
    3.0
    """
    row = np.full(len(b), np.inf)
    for i in range(len(a)):
        diagonal, left, least = np.inf if i else 0.0, np.inf, np.inf
        for j in range(len(b)):
            cost = weights[i] * np.sqrt((a[i, 0] - b[j, 0]) ** 2 + (a[i, 1] - b[j, 1]) ** 2)
            left = cost + min(diagonal, row[j], left)
            diagonal, row[j] = row[j], left
            least = min(least, left)
        if least > limit:
            return np.inf
    return row[-1] if row[-1] <= limit else np.inf


@njit(cache=True)
def weighted_lcs(a: Ints, b: Ints, weights: Floats) -> float:
    """The greatest sum of `weights[i]` over the items `a[i]` of a subsequence that `b` has too.

    >>> weighted_lcs(np.array([1, 2, 3]), np.array([3, 1, 2]), np.array([1.0, 1.0, 5.0]))
    5.0
    """
    row = np.zeros(len(b))
    for i in range(len(a)):
        diagonal, left = 0.0, 0.0
        for j in range(len(b)):
            left = max(row[j], left, diagonal + weights[i] if a[i] == b[j] else 0.0)
            diagonal, row[j] = row[j], left
    return row[-1]
