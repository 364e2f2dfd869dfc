"""A random forest on the same features as the SVM."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from detectors.trips.gps.classifier import Classifier
from detectors.trips.gps.features import TripFeatures
from detectors.trips.method import Seed
from tracepoints.kernel_cache import njit
from tracepoints.tracks import Bools, Floats, Ints
from tracepoints.trips import offsets_of

#: More gain nothing on GeoLife.
TREES = 100


@dataclass
class Forest(Classifier):
    """Flags GPS trips between rare places, or by rare routes, with a random forest."""

    most_trips: ClassVar[int] = 50_000

    seed: Seed = 0

    def __post_init__(self) -> None:
        self.features = TripFeatures()

    def _learn(self, features: Floats, labels: Bools) -> None:
        from sklearn.ensemble import RandomForestClassifier  # a second to import, and only fitting needs it

        forest = RandomForestClassifier(TREES, criterion="entropy", n_jobs=-1, random_state=self.seed)
        forest.fit(features, labels)
        trees = [estimator.tree_ for estimator in forest.estimators_]
        self.roots_ = offsets_of(np.array([tree.node_count for tree in trees]))[:-1]
        self.splits_ = np.vstack([np.c_[t.feature, t.children_left, t.children_right] for t in trees])
        self.values_ = np.vstack([np.c_[tree.threshold, tree.value[:, 0, 1]] for tree in trees])

    def _decide(self, features: Floats) -> Floats:
        """The share of trees that vote for an outlier, less a half.

        They agree on most outliers, so those are ranked by how far their features leave the usual range.
        """
        margin = _votes(features.astype(np.float32), self.roots_, self.splits_, self.values_) - 0.5
        return margin * np.where(margin > 0, np.linalg.norm(features - 0.5, axis=1) + 1, 1)


@njit(cache=True, boundscheck=True)
def _votes(features: Floats, roots: Ints, splits: Ints, values: Floats) -> Floats:
    """Walks trees held as arrays, because scikit-learn can load its own only from a pickle."""
    votes = np.zeros(len(features))
    for root in roots:
        for i in range(len(features)):
            node = root
            while splits[node, 1] > 0:
                node = root + splits[node, 1 if features[i, splits[node, 0]] <= values[node, 0] else 2]
            votes[i] += values[node, 1]
    return votes / len(roots)
