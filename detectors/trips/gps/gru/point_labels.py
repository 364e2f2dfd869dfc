"""The GRU's lessons: each point's features, its DBSCAN label, and the features worth keeping."""

import numpy as np
from scipy.spatial import KDTree

from tracepoints.tracks import Bools, Floats, Ints
from tracepoints.trips import Trips

FEATURES = ("x", "y", "seconds", "metres", "speed", "visits")
MIN_POINTS = 4
#: The paper's 0.0024 degrees. A knee below it shows how often the receiver reports, not where places end.
SMALLEST_EPS_M = 240.0
#: Points are pooled in squares this share of eps wide, or a car park would make DBSCAN's memory quadratic.
POOL_SHARE = 0.2
#: A cluster with less than this share of the points is a place seldom visited.
RARE_SHARE = 0.05
#: A feature with under half of an equal share of the forest's importance is dropped.
LEAST_IMPORTANCE = 0.5 / len(FEATURES)
#: Enough points to find the knee, and to rank the features.
SAMPLE_POINTS = 20_000


def point_features(trips: Trips) -> Floats:
    """(n, 5) the paper's, as `FEATURES` names them; the last three are since the trip's previous point."""
    steps, seconds = trips.steps, np.zeros(len(trips.points))
    if trips.time is not None:
        seconds[1:] = np.nan_to_num(np.diff(trips.time))
        seconds[trips.offsets[:-1]] = 0
    speeds = np.divide(steps, seconds, out=np.zeros(len(steps)), where=seconds > 0)
    return np.stack((*trips.xy.T, seconds, steps, speeds), axis=1, dtype=np.float32)


def knee_eps(trips: Trips) -> float:
    """Where the sorted distances to each point's third neighbour turn upwards."""
    sample = trips.xy[:: -(-len(trips.xy) // SAMPLE_POINTS)]
    places = np.unique(trips.xy[:, 0] + 1j * trips.xy[:, 1])  # a tree cannot part equal points
    distances = np.sort(KDTree(np.c_[places.real, places.imag]).query(sample, [MIN_POINTS])[0][:, 0])
    distances = np.nan_to_num(distances, posinf=0)
    knee = distances[np.argmax(np.linspace(0, distances[-1], len(distances)) - distances)]
    return max(float(knee), 1.0 if trips.units == "cells" else SMALLEST_EPS_M)


def point_labels(xy: Floats, eps: float) -> Bools:
    """Which points are noise, or in a small cluster."""
    from sklearn.cluster import DBSCAN

    squares = np.round(xy / (POOL_SHARE * eps))
    pools, pool, counts = np.unique(
        squares[:, 0] + 1j * squares[:, 1], return_inverse=True, return_counts=True
    )
    dbscan = DBSCAN(eps=1 / POOL_SHARE, min_samples=MIN_POINTS)
    cluster = dbscan.fit_predict(np.c_[pools.real, pools.imag], sample_weight=counts)[pool] + 1
    sizes = np.bincount(cluster)
    return (cluster == 0) | (sizes[cluster] < min(RARE_SHARE * len(xy), sizes[1:].max(initial=0)))


def useful_features(features: Floats, labels: Bools, seed: int) -> Ints:
    """The columns that a random forest finds important. Position, the labels' source, always stays."""
    from sklearn.ensemble import RandomForestClassifier

    rows = slice(None, None, -(-len(labels) // SAMPLE_POINTS))
    forest = RandomForestClassifier(30, random_state=seed).fit(features[rows], labels[rows])
    return np.union1d([0, 1], np.flatnonzero(forest.feature_importances_ >= LEAST_IMPORTANCE))
