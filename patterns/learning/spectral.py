"""Spectral clustering of paths under DTW.

The eigengap gives k, and each cluster is split again while its own says so.
"""

import numpy as np
import scipy

from tracepoints.distances import dtw_matrix
from tracepoints.polyline import extended
from tracepoints.tracks import Floats, Ints

#: Tracks in one lane start and end this far apart, as a share of their length, and are still alike.
OVERHANG = 0.15
#: Each path's affinities are scaled by its distance to a neighbour. Of these, the one with the widest eigengap is
#: taken.
SCALE_NEIGHBOURS = (4, 16, 64)
#: The eigengap of one crowd, however it is scaled, stays below this.
CLEAR_GAP = 0.42
MOST_CLUSTERS = 40


def path_distances(paths: Floats) -> Floats:
    """(n, n) how far apart two paths lie, at a usual point.

    Small only where each runs along the other, the same way.
    """
    directed = dtw_matrix(paths, extended(paths, OVERHANG), open_ended=True) / np.sqrt(paths.shape[1])
    return np.maximum(directed, directed.T) * ~np.eye(len(paths), dtype=bool)


def spectral_clusters(distances: Floats, narrowest: float, widest: float) -> list[Ints]:
    """The rows of each cluster.

    Paths that lie `narrowest` apart are alike, and a cluster wider than `widest` is split.
    """
    done, waiting = [], [np.arange(len(distances))]
    while waiting:
        members = waiting.pop()
        among = distances[np.ix_(members, members)]
        gap, embedding = widest_eigengap(among, narrowest) if len(members) > 2 else (0, among)
        if len(members) < 3 or (
            gap < CLEAR_GAP and len(members) < len(distances) and np.median(among) <= widest
        ):
            done += [members] if np.median(among) <= widest else list(members[:, None])
            continue
        tree = scipy.cluster.hierarchy.linkage(embedding, "ward")
        labels = scipy.cluster.hierarchy.cut_tree(tree, embedding.shape[1])[:, 0]
        waiting += [members[labels == label] for label in np.unique(labels)]
    return done


def widest_eigengap(distances: Floats, narrowest: float) -> tuple[float, Floats]:
    """The widest gap after the kth eigenvalue, for any k above 1; and the (n, k) embedding."""
    count, ranked, best = len(distances), np.sort(distances, axis=1), (-1.0, distances)
    most = min(MOST_CLUSTERS, max(count // 2, 2))
    for neighbour in sorted({min(each, max(count // 4, 1)) for each in SCALE_NEIGHBOURS}):
        scale = np.maximum(ranked[:, neighbour], narrowest) + 1e-6 * distances.max() + 1e-30
        affinity = np.exp(-(distances.astype(np.float64) ** 2) / np.outer(scale, scale))
        weight = 1 / np.sqrt(affinity.sum(axis=1))
        values, vectors = scipy.linalg.eigh(
            affinity * np.outer(weight, weight), subset_by_index=(count - most - 1, count - 1)
        )
        gaps = -np.diff(values[::-1])
        k = int(gaps[1:].argmax()) + 2
        if gaps[k - 1] > best[0]:
            best = (
                gaps[k - 1],
                vectors[:, -k:] / (np.linalg.norm(vectors[:, -k:], axis=1, keepdims=True) + 1e-30),
            )
    return best
