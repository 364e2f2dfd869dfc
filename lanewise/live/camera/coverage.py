"""When a camera was watched. Its seconds run on through outages and restarts, as the wall clock does."""

from collections import deque
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np

from lanewise.footage import Source, seconds_at
from lanewise.live.backend.client import BackendClient
from lanewise.live.backend.records import CameraRecords
from tracepoints.tracks import Floats

#: A longer stretch is continued in a new row, so that retention can drop old ones whole.
LONGEST_SOURCE_S = 86400.0
#: So is one whose clock is this far out, as when the machine's time has been set.
CLOCK_ERROR_S = 15.0
#: What a connection starts after the one before, at least, even if the wall clock was set back.
LEAST_GAP_S = 1.0
#: More than an incident can reach back over.
REMEMBERED_SOURCES = 20


class Coverage:
    def __init__(self, zone: ZoneInfo | None, client: BackendClient) -> None:
        last, self._replay_s = client.get(CameraRecords.last_source)
        self.sources = deque(last, REMEMBERED_SOURCES)
        self._zone, self._client = zone, client
        self._running, self._connected_s = False, 0.0
        self._file: Path | None = None

    def connect(self, now_unix: float, file: Path | None) -> tuple[float, float]:
        """Returns the second at which this connection starts, and how much of a file has passed unseen.

        A file that another node had begun has played on meanwhile, as a camera would have.
        """
        self._file, now_s = file, 0.0
        if self.sources:
            last = self.sources[-1]
            now_s = max(seconds_at(last, now_unix), last.end_s + LEAST_GAP_S)
        self._connected_s = now_s if self._replay_s is None else self._replay_s
        return self._connected_s, now_s - self._connected_s

    @property
    def breaks(self) -> Floats:
        """The times at which watching started or stopped."""
        edges = np.array([time for source in self.sources for time in (source.start_s, source.end_s)])
        return edges[:-1] if self._running else edges

    def extend(self, time_s: float, unix: float, moved: bool) -> None:
        """The camera showed its scene, or another view, at this time."""
        source = self.sources[-1] if self._running else None
        if source:
            self.sources[-1] = replace(source, end_s=time_s, suspended=((source.start_s, time_s),) * moved)
            wrong_clock = abs(seconds_at(source, unix) - time_s) > CLOCK_ERROR_S and not self._file
            if time_s - source.start_s < LONGEST_SOURCE_S and not wrong_clock:
                return
            self.save()
        shift_s = self._connected_s if self._file else time_s  # the page plays a file from its own second 0
        local = datetime.fromtimestamp(unix - (time_s - shift_s), UTC).astimezone(self._zone)
        clock = datetime.fromisoformat(local.isoformat())  # a fixed offset, since seconds are added to it
        self.sources.append(Source(time_s, time_s, self._file, bool(self._file), shift_s, clock))
        self._running = True
        self.save()

    def turn(self, time_s: float, moved: bool) -> None:
        """From this time on, which is at most seconds ago, the camera showed another view, or its own again."""
        source = self.sources[-1]
        self.stop(time_s)
        if time_s <= source.start_s:
            self.sources.pop()
        start_s = max(time_s, source.start_s)
        self.sources.append(replace(source, start_s=start_s, suspended=((start_s, source.end_s),) * moved))
        self._running = True
        self.save()

    def stop(self, since_s: float = np.inf) -> None:
        """Nothing is seen any more, and nothing was from `since_s` on."""
        if self._running:
            source = self.sources[-1]
            end_s = min(max(since_s, source.start_s), source.end_s)
            self.sources[-1] = replace(
                source, end_s=end_s, suspended=((source.start_s, end_s),) * len(source.suspended)
            )
            self.save()
        self._running = False

    def save(self) -> None:
        if self._running:
            self._client.tell(CameraRecords.put_source, self.sources[-1])
