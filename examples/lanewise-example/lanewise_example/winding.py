from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from lanewise.plugin import Positive, Scores, Trips


@dataclass
class Winding:
    """Flags trips that wind much more than most."""

    reads: ClassVar[str] = "gps"

    factor: Positive = 1.4

    def fit(self, trips: Trips) -> Self:
        self.usual_ = float(np.median(_winding(trips)))
        return self

    def score(self, trips: Trips) -> Scores:
        score = _winding(trips) / self.usual_
        reasons = [
            f"winds {times:.1f} times as much as most" if times > self.factor else "" for times in score
        ]
        return Scores(score, score > self.factor, reasons)


def _winding(trips: Trips) -> np.ndarray:
    """Length over the distance between the ends, with a metre added to both for a trip that goes nowhere."""
    return (trips.lengths + 1) / (np.hypot(*(trips.ends[:, 2:] - trips.ends[:, :2]).T) + 1)
