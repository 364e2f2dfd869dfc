"""An RBF support vector machine on a trip's ends, length and distance from frequent patterns."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.spatial.distance import cdist

from detectors.trips.gps.classifier import Classifier
from detectors.trips.gps.features import TripFeatures
from detectors.trips.method import Positive, Share
from tracepoints.tracks import Bools, Floats

#: Trips scored at once, which bounds the kernel table's memory.
BATCH_TRIPS = 2000
#: A trip this unlike every support vector is outside all that was learned, whatever the intercept says.
FAINTEST_KERNEL = 1e-3


@dataclass
class SvmGsp(Classifier):
    """Flags GPS trips with an SVM on their ends, length, reach and distance from frequent patterns (GSP)."""

    most_trips: ClassVar[int] = 15_000  # training takes more than quadratic time

    c: Positive = 8000.0
    support: Share = 0.05
    gsp: bool = True
    reach: bool = True
    """False leaves the paper's features alone."""

    def __post_init__(self) -> None:
        self.features = TripFeatures(self.gsp, self.reach, self.support)

    def _learn(self, features: Floats, labels: Bools) -> None:
        from sklearn.svm import SVC  # a second to import, and only fitting needs it

        self.gamma_ = float(1 / (features.shape[1] * np.clip(features, 0, 1).var() + 1e-12))
        svm = SVC(C=self.c, gamma=self.gamma_).fit(features, labels)
        self.vectors_, self.weights_ = svm.support_vectors_, svm.dual_coef_[0]
        self.intercept_ = svm.intercept_

    def _decide(self, features: Floats) -> Floats:
        scores = []
        for batch in np.array_split(features, -(-len(features) // BATCH_TRIPS)):
            kernel = np.exp(-self.gamma_ * cdist(batch, self.vectors_, "sqeuclidean"))
            margin = kernel @ self.weights_ + self.intercept_
            scores.append(np.where(kernel.max(axis=1) < FAINTEST_KERNEL, np.maximum(margin, 1), margin))
        return np.concatenate(scores)
