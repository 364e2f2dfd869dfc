"""A scene as shapes, in its own coordinates, for anything that draws it."""

from dataclasses import dataclass

import numpy as np

from lanewise.render.lanes import RIBBON_SHARE, ZONES
from lanewise.render.palette import Colour, pattern_colour
from lanewise.run.camera_record import CameraRecord
from lanewise.store.tracks import first_tracks
from patterns.scene.model import Pattern, Point, Scene
from tracepoints.polyline import even_indices, interpolate, normals
from tracepoints.tracks import Floats

#: Enough points on a line that curves look smooth.
LINE_POINTS = 48
#: A plain ground reaches this share of its size past the lanes.
MARGIN_SHARE = 0.06
#: A road longer and thinner than this is stretched across, so that its lanes can be told apart.
ASPECTS = (0.75, 2.4)


@dataclass(frozen=True)
class LaneShape:
    id: int
    name: str
    colour: str
    line: list[Point]
    outline: list[Point]
    trusted: bool


@dataclass(frozen=True)
class ZoneShape:
    title: str
    colour: str
    polygon: list[Point]


@dataclass(frozen=True)
class Drawing:
    corners: tuple[Point, Point]
    """What lies at the picture's top left and bottom right."""
    aspect: float
    """The picture's width over its height."""
    lanes: list[LaneShape]
    zones: list[ZoneShape]

    def placed(self, points: Floats | list[Point], width: float) -> Floats:
        """In the pixels of a picture that wide."""
        first, last = np.array(self.corners)
        return (np.reshape(points, (-1, 2)) - first) / (last - first) * (width, width / self.aspect)


def drawing_of(record: CameraRecord, scene: Scene | None = None) -> Drawing:
    """The camera's scene, or a draft of it in the same frame."""
    scene = scene or record.scene
    zones = [
        ZoneShape(zone.name or ZONES[zone.kind][0], css(ZONES[zone.kind][1]), zone.polygon)
        for zone in scene.zones
    ]
    return Drawing(*_frame(record), [_lane(pattern) for pattern in scene.patterns], zones)


def css(colour: Colour) -> str:
    return "#" + bytes(colour[::-1]).hex()


def _lane(pattern: Pattern) -> LaneShape:
    line = interpolate(pattern.line, even_indices(pattern.line, LINE_POINTS))
    side = normals(line) * pattern.widths_along(line)[:, None] * RIBBON_SHARE / 2
    outline = np.r_[line + side, (line - side)[::-1]]
    colour = css(pattern_colour(pattern))
    return LaneShape(pattern.id, pattern.name, colour, _points(line), _points(outline), pattern.trusted)


def _points(line: Floats) -> list[Point]:
    return [(x, y) for x, y in line.tolist()]


def _frame(record: CameraRecord) -> tuple[tuple[Point, Point], float]:
    scene = record.scene
    if size := record.camera.frame_size or scene.frame_size:
        (left, top), (right, bottom), aspect = (0.0, 0.0), map(float, size), size[0] / size[1]
    else:
        lanes = [np.array(_lane(pattern).outline) for pattern in scene.patterns]
        points = np.concatenate([first_tracks(record.store, record.camera).xy, *lanes])
        points = points if len(points) else np.array([(0, 0), (16, 9)])
        low, high = points.min(axis=0), points.max(axis=0)
        span = np.where(high > low, high - low, (high - low).max() or 1)
        (left, top), (right, bottom) = low - MARGIN_SHARE * span, high + MARGIN_SHARE * span
        aspect = float(np.clip(span[0] / span[1], *ASPECTS))
    top, bottom = (bottom, top) if scene.y_axis == "up" else (top, bottom)
    return ((float(left), float(top)), (float(right), float(bottom))), aspect
