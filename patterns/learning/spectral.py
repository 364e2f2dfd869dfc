"""Spectral clustering of paths under DTW, with k from the eigengap."""

import numpy as np
import scipy

from tracepoints.distances import dtw_matrix
from tracepoints.polyline import extended
from tracepoints.tracks import Floats, Ints

#: Tracks in one lane start and end this far apart, as a share of their length, and are still alike.
OVERHANG = 0.15
#: Each path's affinities are scaled by its distance to this neighbour, so tight and loose lanes both show.
SCALE_NEIGHBOUR = 5
MOST_CLUSTERS = 60
#: Each cluster is cut into pieces of about this many paths, or fewer where paths are few.
PIECE_PATHS = 8
MOST_PIECES = 6


def path_distances(paths: Floats) -> Floats:
    """(n, n) small only where each of two paths runs along the other, the same way."""
    directed = dtw_matrix(paths, extended(paths, OVERHANG), open_ended=True)
    return np.maximum(directed, directed.T) * ~np.eye(len(paths), dtype=bool)


def spectral_clusters(distances: Floats) -> Ints:
    """(n,) a cluster number for each path."""
    count = len(distances)
    if count < 4:
        return np.arange(count)
    neighbour = int(np.clip(count // 20, 2, SCALE_NEIGHBOUR))
    scale = np.partition(distances, neighbour, axis=1)[:, neighbour] + 1e-6 * distances.max() + 1e-30
    affinity = np.exp(-(distances.astype(np.float64) ** 2) / np.outer(scale, scale))
    weight = affinity.sum(axis=1) ** -0.5
    most = min(MOST_CLUSTERS, count // 2)
    values, vectors = scipy.linalg.eigh(
        affinity * np.outer(weight, weight), subset_by_index=(count - most - 1, count - 1)
    )
    k = int(np.argmax(-np.diff(values[::-1]))) + 1
    embedding = vectors[:, -k:] / (np.linalg.norm(vectors[:, -k:], axis=1, keepdims=True) + 1e-30)
    return scipy.cluster.hierarchy.fcluster(scipy.cluster.hierarchy.linkage(embedding, "ward"), k, "maxclust")


def pieces(distances: Floats) -> list[Ints]:
    """The spectral clusters, cut smaller than lanes: joining two halves of a lane is easy, parting two lanes is not."""
    clusters = spectral_clusters(distances)
    size = np.clip(len(distances) / 25, 1.5, PIECE_PATHS)
    found: list[Ints] = []
    for cluster in np.unique(clusters):
        members = np.flatnonzero(clusters == cluster)
        wanted = int(min(len(members) / size, max(MOST_PIECES, len(members) / PIECE_PATHS / 2)))
        if wanted < 2:
            found.append(members)
            continue
        tree = scipy.cluster.hierarchy.linkage(
            distances[np.ix_(members, members)][np.triu_indices(len(members), 1)], "ward"
        )
        labels = scipy.cluster.hierarchy.fcluster(tree, wanted, "maxclust")
        found += [members[labels == label] for label in np.unique(labels)]
    return found
