"""How inputs are read: the options that `analyze`, `learn`, `detect` and `track` share."""

from dataclasses import dataclass
from datetime import datetime

from lanewise.times.typed_time import TimeLike
from lanewise.times.wall_clock import zone_named
from tracepoints.readers.track_file import TrackOptions


@dataclass(frozen=True, kw_only=True)
class InputOptions(TrackOptions):
    model: str | None = None
    """The detector: a checkpoint's path, a hub name, or "builtin"."""
    start: datetime | None = None
    """The wall-clock time of the timeline's second 0, in place of what the files say."""
    since: TimeLike | None = None
    until: TimeLike | None = None
    """With `since`, the time range to keep to."""
    north_deg: float = 0.0
    """Where north lies, clockwise from the top of the picture."""
    cluster: str | None = None
    """The address of the Ray cluster that tracks the videos."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.time_zone:
            zone_named(self.time_zone)
