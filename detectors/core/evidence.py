"""Why an event was raised: the filter's probabilities over time, and the signed sequence."""

from collections import deque
from itertools import groupby

import numpy as np

from detectors.core.events import NO_PATTERN, Event
from patterns.matching.hidden_markov import SURE
from patterns.matching.matcher import Matched
from patterns.road.layout import Road

#: Evidence covers at most this long before the event was raised, in at most this many samples.
HISTORY_S, SAMPLES = 15.0, 40
_FIELDS = ("time", "fresh", "lane", "in_lane", "opposed", "against")


class Evidence:
    def __init__(self, road: Road) -> None:
        self._ids = road.ids.tolist()
        self._recent: deque[tuple[np.ndarray, np.ndarray]] = deque()
        """For each batch: the track of each matched row, and that row's `_FIELDS` and lane probabilities."""

    def attach(self, points: Matched, events: list[Event]) -> None:
        """Remember the batch, and fill in the evidence of the events that it raised."""
        rows, placed = points.rows, np.flatnonzero(points.rows["placed"])
        while self._recent and self._recent[0][1][-1, 0] < rows["time"][0] - HISTORY_S:
            self._recent.popleft()
        if len(placed):
            table = np.column_stack([*(rows[name][placed] for name in _FIELDS), points.in_lanes])
            self._recent.append((points.track_id[placed], table))
        for event in events if self._recent else ():
            own = np.concatenate([table[ids == event.track_id] for ids, table in self._recent])
            own = own[(own[:, 0] >= event.raised - HISTORY_S) & (own[:, 0] <= event.raised)]
            if len(own):
                first = np.flatnonzero(np.r_[True, own[1:, 1]])[-1]
                own = own[
                    min(first + int(own[first, 1]), len(own) - 1) :
                ]  # a track's first point has no votes yet
                event.sequence = self._sequence(own)
                sampled = own[np.unique(np.linspace(0, len(own) - 1, SAMPLES).astype(int))]
                event.probabilities = [(row[0], self._shares(row)) for row in sampled.tolist()]

    def _sequence(self, own: np.ndarray) -> str:
        signed = [
            f"{self._ids[int(opposed)]}-" if against > 1 / 2 else f"{self._ids[int(lane)]}+"
            for _, _, lane, in_lane, opposed, against in own[:, : len(_FIELDS)].tolist()
            if (opposed >= 0 if against > 1 / 2 else in_lane >= SURE)
        ]
        return " ".join(name for name, _ in groupby(signed))

    def _shares(self, row: list[float]) -> dict[int | str, float]:
        opposed, against, *along, none = row[len(_FIELDS) - 2 :]
        shares: dict[int | str, float] = {
            one: share * (1 - against) for one, share in zip(self._ids, along, strict=True)
        }
        shares[NO_PATTERN] = none * (1 - against)
        shares[f"{self._ids[int(opposed)]}-" if opposed >= 0 else "-"] = against
        return {key: round(share, 2) for key, share in shares.items() if share >= 0.005}
