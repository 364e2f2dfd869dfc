"""A sheet of alarms, each with its track, for a person to judge."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import lanewise
from tracepoints.tracks import Floats
from vision.video.seekable import Seekable

COLUMNS, ALARMS_A_PAGE = 4, 16
#: The track is drawn from this long before its alarm to this long after.
SHOWN_S = 15.0


@dataclass(frozen=True)
class Alarm:
    place: str
    event: lanewise.Event
    tracks: lanewise.Tracks
    scene: lanewise.Scene
    video: Path | None = None
    markings: Sequence[tuple[Floats, bool]] = ()
    """A map's lines, each with whether it may be crossed."""


def alarms_of(events: Sequence[lanewise.Event]) -> list[lanewise.Event]:
    return [event for event in events if event.severity != "info"]


def draw_sheets(alarms: Sequence[Alarm], path: Path) -> None:
    """Writes PATH-1.png and so on, in place of earlier ones."""
    from matplotlib.figure import Figure

    path.parent.mkdir(parents=True, exist_ok=True)
    for earlier in path.parent.glob(f"{path.name}-*.png"):
        earlier.unlink()
    for page, first in enumerate(range(0, len(alarms), ALARMS_A_PAGE), 1):
        shown = alarms[first : first + ALARMS_A_PAGE]
        rows = -(-len(shown) // COLUMNS)
        figure = Figure((4.5 * COLUMNS, 3.4 * rows), layout="tight")
        for number, alarm in enumerate(shown, 1):
            _draw(figure.add_subplot(rows, COLUMNS, number), alarm)
        figure.savefig(path.with_name(f"{path.name}-{page}.png"), dpi=90)


def _draw(axes, alarm: Alarm) -> None:
    from matplotlib.patches import Rectangle

    event, tracks = alarm.event, alarm.tracks
    own = tracks[(tracks.track_id == event.track_id) & (np.abs(tracks.time - event.raised) < SHOWN_S)]
    if alarm.video:
        frame = next(Seekable(alarm.video).frames(event.raised, np.inf))
        axes.imshow(frame.bgr()[..., ::-1])
    elif alarm.scene.y_axis == "down":
        axes.invert_yaxis()
    for line, dashed in alarm.markings:
        axes.plot(*line.T, color="grey", linewidth=0.7, linestyle="--" if dashed else "-")
    for pattern in alarm.scene.patterns:
        axes.plot(*pattern.line.T, color="deepskyblue", linewidth=0.6)
        axes.plot(*pattern.line[-1], ".", color="deepskyblue")
    axes.plot(*own.xy.T, ".-", color="red", linewidth=0.7, markersize=2)
    axes.plot(*own.xy[0], "o", color="lime", markersize=5)
    axes.plot(event.x, event.y, "x", color="orange", markersize=9)
    if own.box is not None:
        left, top, width, height = own.box[np.abs(own.time - event.raised).argmin()]
        axes.add_patch(Rectangle((left, top), width, height, fill=False, color="orange"))
    title = f"{event.kind} {event.severity} {event.confidence:.2f}, {own.classes[0]} {event.track_id}"
    axes.set_title(f"{alarm.place} at {event.raised:.1f} s\n{title}: {event.sequence}", fontsize=9)
    axes.set(aspect="equal", xticks=[], yticks=[])
