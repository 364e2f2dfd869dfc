"""When a camera was watched. Its seconds run on through outages and restarts, as the wall clock does."""

from collections import deque
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from lanewise.footage import Source, seconds_at
from lanewise.live.backend.interface import Backend, ResumeState

#: A longer stretch is continued in a new row, so that retention can drop old ones whole.
LONGEST_SOURCE_S = 86400.0
#: So is one whose clock is this far out, as when the machine's time has been set.
CLOCK_ERROR_S = 15.0
#: More starts and stops than an open track can reach back over.
REMEMBERED_BREAKS = 40


class Coverage:
    def __init__(self, known: ResumeState, file: Path | None, backend: Backend) -> None:
        self._known, self._file, self._backend = known, file, backend
        self._source: Source | None = None
        self.breaks: deque[float] = deque(maxlen=REMEMBERED_BREAKS)
        """The times at which watching started or stopped."""

    def extend(self, time_s: float, unix: float, moved: bool) -> None:
        """The camera showed its scene, or another view, at this time."""
        if source := self._source:
            self._span(source, source.start_s, time_s, moved)
            wrong_clock = abs(seconds_at(source, unix) - time_s) > CLOCK_ERROR_S and not self._file
            if time_s - source.start_s < LONGEST_SOURCE_S and not wrong_clock:
                return
            self.stop()
        shift_s = self._known.start_s if self._file else time_s  # the page plays a file from its own second 0
        local = datetime.fromtimestamp(unix - (time_s - shift_s), UTC).astimezone(self._known.camera.zone)
        clock = datetime.fromisoformat(local.isoformat())  # a fixed offset, since seconds are added to it
        self._source = Source(time_s, time_s, self._file, bool(self._file), shift_s, clock)
        self.breaks.append(time_s)
        self.save()

    def turn(self, time_s: float, moved: bool) -> None:
        """From this time on, which is at most seconds ago, the camera showed another view, or its own again."""
        if source := self._source:
            self.stop(time_s)
            self._span(source, max(time_s, source.start_s), source.end_s, moved)
            self.save()

    def stop(self, since_s: float = float("inf")) -> None:
        """Nothing is seen any more, and nothing was from `since_s` on."""
        if source := self._source:
            self.breaks.append(end_s := min(max(since_s, source.start_s), source.end_s))
            self._span(source, source.start_s, end_s, bool(source.suspended))
            self.save()
        self._source = None

    def save(self) -> None:
        if self._source:
            self._backend.put_source(self._source)

    def _span(self, source: Source, start_s: float, end_s: float, moved: bool) -> None:
        self._source = replace(source, start_s=start_s, end_s=end_s, suspended=((start_s, end_s),) * moved)
