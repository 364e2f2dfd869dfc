import numpy as np

from lanewise.plugin import Event, Incidents, Matched, Road, Scene

#: Times the lane's free speed.
TOO_FAST = 1.6
#: A new track's speed is still a guess.
SETTLED_S = 1.0


class Speeding:
    """Driving much faster than the free-flowing traffic of the lane."""

    def __init__(self, scene: Scene, road: Road) -> None:
        self._limits = TOO_FAST * np.array([pattern.lanes_per_s or np.inf for pattern in scene.patterns])
        self._incidents = Incidents(road, "speeding", "violation")

    def update(self, points: Matched) -> list[Event]:
        rows = points.rows
        fast = (
            (rows["lane"] >= 0) & (rows["seen_s"] > SETTLED_S) & (rows["speed"] > self._limits[rows["lane"]])
        )
        return self._incidents.update(points, np.where(fast, rows["time"], np.nan), rows["lane"])
