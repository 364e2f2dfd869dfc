"""How inputs are read: the options that `analyze`, `learn` and `detect` share."""

from dataclasses import dataclass
from datetime import datetime

from lanewise.inputs import YAxis
from lanewise.times.typed_time import TimeLike
from tracepoints.files import DEFAULT_FPS


@dataclass(frozen=True, kw_only=True)
class InputOptions:
    model: str | None = None
    """The detector: a checkpoint's path, a hub name, or "builtin"."""
    fps: float = DEFAULT_FPS
    """The frame rate of a track file that has frames, not times."""
    start: datetime | None = None
    """The wall-clock time of the timeline's second 0, in place of what the files say."""
    time_zone: str | None = None
    """The zone of the clocks that give none."""
    since: TimeLike | None = None
    until: TimeLike | None = None
    """With `since`, the time range to keep to."""
    camera: str | None = None
    """The name of the one camera that all inputs belong to."""
    y_axis: YAxis = "down"
    north_deg: float = 0.0
    """Where north lies, clockwise from the top of the picture."""
    cluster: str | None = None
    """The address of the Ray cluster that tracks the videos."""
