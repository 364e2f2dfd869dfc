"""Why an event was raised: the patterns' probabilities over time, and the signed sequence."""

from collections import deque
from itertools import groupby

import numpy as np

from detectors.core.events import Event
from patterns.matching.knn import probabilities
from patterns.matching.matcher import ROW, Matched
from patterns.matching.slots import Records
from patterns.road.layout import Road

#: Evidence covers at most this long before the alarm, in at most this many samples.
HISTORY_S, SAMPLES = 15.0, 40
#: A vehicle counts as against a pattern once it has travelled this many lane widths so. Less is jitter.
AGAINST_LANES = 0.5


class Evidence:
    def __init__(self, road: Road) -> None:
        self._road = road
        self._recent: deque[Matched] = deque()

    def attach(self, points: Matched, events: list[Event]) -> None:
        """Remember the batch, and fill in the evidence of the events that it raised."""
        while self._recent and self._recent[0].rows["time"][-1] < points.rows["time"][0] - HISTORY_S:
            self._recent.popleft()
        self._recent.append(points)
        told = [(event, rows) for event in events if len(rows := self._history(event))]
        if not told:
            return
        samples = [
            rows.take(np.unique(np.linspace(0, len(rows) - 1, SAMPLES).astype(int))) for _, rows in told
        ]
        shares = iter(self._probabilities(samples))
        for (event, rows), sample in zip(told, samples, strict=True):
            event.sequence = self._sequence(rows)
            event.probabilities = [(time, next(shares)) for time in sample["time"].tolist()]

    def _history(self, event: Event) -> Records:
        """The latest rows of the event's road user."""
        parts = [batch.rows.take(np.flatnonzero(batch.track_id == event.track_id)) for batch in self._recent]
        # As bytes, because NumPy would compare the fields of every part.
        rows = np.concatenate([part.view(np.uint8) for part in parts]).view(ROW)
        rows = rows.take(
            np.flatnonzero((rows["time"] >= event.raised - HISTORY_S) & (rows["time"] <= event.raised))
        )
        return rows[np.flatnonzero(np.r_[True, rows["fresh"][1:]])[-1] :]

    def _sequence(self, rows: Records) -> str:
        against = (rows["opposed_lanes"] < np.minimum(rows["with_lanes"], 1.5)) & (rows["opposed"] >= 0)
        signed = np.where(
            against, -1 - rows["opposed"], np.where(rows["lane_lanes"] < 1, 1 + rows["lane"], 0)
        )
        starts = np.flatnonzero(np.diff(signed, prepend=signed[0] + 1))
        lasting = (signed[starts] > 0) | (np.add.reduceat(rows["step"], starts) > AGAINST_LANES)
        lasting[-1] = True
        visited = [sign for sign, _ in groupby(signed[starts][lasting & (signed[starts] != 0)].tolist())]
        return " ".join(f"{self._road.ids[abs(sign) - 1]}{'+' if sign > 0 else '-'}" for sign in visited)

    def _probabilities(self, samples: list[Records]) -> list[dict[int, float]]:
        """For every row of these, all at once."""
        places, headings = (
            np.concatenate([rows[name] for rows in samples]).view(float).reshape(-1, 2)
            for name in ("place", "heading")
        )
        votes, ids = probabilities(self._road, places, headings).round(2), self._road.ids.tolist()
        return [
            {one: share for one, share in zip(ids, shares, strict=True) if share} for shares in votes.tolist()
        ]
