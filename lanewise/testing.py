"""Contract tests for plugin authors: call `check_rule` or `check_method` from a test of your own.

Each raises AssertionError, naming the promise that the plugin broke.
"""

import copy
import inspect
from typing import Any

import numpy as np

from detectors.core.engine import Engine
from detectors.core.events import Event
from detectors.trips.method import Scores
from lanewise.outliers.state import learned, restore
from patterns.matching.matcher import Matched
from patterns.road.layout import Road
from patterns.scene.model import Pattern, Scene
from tracepoints.tracks import Tracks
from tracepoints.trips import Cameras, Trips, offsets_of

__all__ = ["check_method", "check_rule", "sample_traffic", "sample_trips"]


def check_rule(cls: Any, traffic: tuple[Tracks, Scene] | None = None) -> list[Event]:
    """Run a rule over `traffic`, by default `sample_traffic()`, and return its events for your own checks."""
    tracks, scene = traffic or sample_traffic()

    class Watched:
        def __init__(self, scene: Scene, road: Road) -> None:
            self._rule = cls(scene, road)

        def update(self, points: Matched) -> list[Event]:
            before, events = points.rows.tobytes(), self._rule.update(points)
            _require(
                points.rows.tobytes() == before, "update leaves the points alone: other rules share them"
            )
            return events

    def run(batches: list[Tracks]) -> list[Event]:
        engine = Engine(scene, {cls.__name__: Watched})
        events = [event for batch in batches for event in engine.update(batch)]
        if engine.problems:
            raise AssertionError(engine.problems[0])
        return events

    whole = run([tracks])
    _require(run([tracks]) == whole, "each instance starts afresh: two cameras share no state")
    live = run([tracks[tracks.time == time] for time in np.unique(tracks.time)])
    _require(live == whole, "a frame at a time gives the same events as a whole file")
    return whole


def check_method(cls: Any, trips: Trips | None = None, **options: Any) -> Scores:
    """Fit a method to `trips`, by default `sample_trips`, and return its scores for your own checks."""
    _require(getattr(cls, "reads", None) in ("gps", "anpr"), 'the class has reads = "gps" or "anpr"')
    parameters = inspect.signature(cls).parameters.values()
    _require(all(p.default is not p.empty for p in parameters), "every option has a default")
    trips = trips or sample_trips(cls.reads)
    untouched, method = copy.deepcopy(trips), cls(**options)
    _require(method.fit(trips) is method, "fit returns self")
    scores = _scores(method, trips)
    same_trips = np.array_equal(trips.points, untouched.points) and np.array_equal(trips.xy, untouched.xy)
    _require(same_trips, "fit and score leave the trips alone")
    flagged, others = scores.score[scores.outlier], scores.score[~scores.outlier]
    _require(
        flagged.min(initial=np.inf) >= others.max(initial=-np.inf), "no other trip scores above an outlier"
    )
    _require(
        all(scores.reason[i] for i in np.flatnonzero(scores.outlier).tolist()), "every outlier has a reason"
    )

    def agrees(other: Any, rows: np.ndarray) -> bool:
        again = _scores(other, trips[rows])
        close = np.allclose(again.score, scores.score[rows], rtol=1e-4, atol=1e-5)
        return close and np.array_equal(again.outlier, scores.outlier[rows])

    every = np.arange(len(trips))
    _require(
        agrees(cls(**options).fit(trips), every), "fitting again gives the same scores: seed any randomness"
    )
    alone = agrees(method, every[::-3]) and agrees(method, np.argmax(scores.score, keepdims=True))
    _require(alone, "a trip's score does not depend on the trips that are scored with it")
    saving = "all that is learned is in arrays, numbers or text, in attributes whose names end in _"
    try:
        restore(loaded := cls(**options), learned(method))
        _require(agrees(loaded, every), saving)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise AssertionError(f"The contract is that {saving}: {error}") from error
    _scores(cls(**options).fit(trips[:1]), trips)  # too little to learn from is no error: see Scores.unjudged
    return scores


def sample_traffic() -> tuple[Tracks, Scene]:
    """Forty seconds on a road with two lanes each way, in metres, at 25 m/s.

    Track 0 drives the wrong way, 1 changes lane, 2 stops, and 3 drives at twice the speed.
    """
    lanes = [(0, 0.0, 1), (1, 3.5, 1), (2, 12.0, -1), (3, 15.5, -1)]
    patterns = [
        Pattern(
            id=i, name=f"Lane {i}", count=200, centre=[(0.0, y), (200.0, y)][::way], width=3.5, lanes_per_s=7
        )
        for i, y, way in lanes
    ]
    parts = []
    for track in range(24):
        _, y, way = lanes[(2, 0, 3, 1)[track] if track < 4 else track % 3]
        seconds = np.arange(0, 40 if track == 2 else 4 if track == 3 else 8, 0.2)
        along = np.minimum(seconds * (50 if track == 3 else 25), 100 if track == 2 else 200)
        across = y + (track == 1) * 3.5 * np.clip((along - 60) / 60, 0, 1)
        x = along if way > 0 or track == 0 else 200 - along
        parts.append(np.column_stack((np.full(len(x), track), (seconds + 1.4 * track).round(1), x, across)))
    rows = np.vstack(parts)
    return Tracks.from_columns(rows[:, 0].astype(int), rows[:, 1], rows[:, 2:]), Scene(patterns=patterns)


def sample_trips(kind: str = "gps") -> Trips:
    """300 trips in metres along three parallel roads, as GPS fixes or "anpr" reads. The last four detour."""
    rng, along = np.random.default_rng(0), np.linspace(0, 1, 41 if kind == "gps" else 9)
    roads = [np.column_stack((6000 * along, np.full(len(along), 700.0 * road))) for road in range(3)]
    bulge = np.outer(np.sin(np.pi * along) ** 2, (0, 1))
    roads += [roads[road % 3] + bulge * (3500 + 700 * road) * (-1) ** road for road in range(4)]
    paths = [roads[trip % 3] for trip in range(296)] + roads[3:]
    travelled = (np.r_[0, np.hypot(*np.diff(path, axis=0).T).cumsum()] for path in paths)
    times = [1.7e9 + 60 * trip + metres / rng.uniform(11, 13) for trip, metres in enumerate(travelled)]
    ids = [f"T{trip}" for trip in range(len(paths))]
    if kind == "gps":
        return Trips.from_paths([path + rng.normal(0, 5, path.shape) for path in paths], ids, times=times)
    places, camera = np.unique(np.vstack(paths).round() + 0.0, axis=0, return_inverse=True)
    names = np.array([f"C{row}" for row in range(len(places))], object)
    offsets, cameras = offsets_of(np.full(len(paths), len(along))), Cameras(names, places, names, "metres")
    return Trips(
        np.array(ids, object), offsets, places[camera], "metres", np.concatenate(times), camera, cameras
    )


def _scores(method: Any, trips: Trips) -> Scores:
    scores = method.score(trips)
    _require(isinstance(scores, Scores), "score returns Scores")
    try:
        return scores.checked(len(trips))
    except ValueError as error:
        raise AssertionError(f"The contract is broken: {error}") from error


def _require(holds: bool, promise: str) -> None:
    if not holds:
        raise AssertionError(f"The contract is that {promise}")
