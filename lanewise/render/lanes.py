"""A scene's patterns and zones, drawn over a picture."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.spatial.distance import cdist

from lanewise.render.palette import INK, MUTED, ORANGE, SAND, WHITE, YELLOW, Colour, pattern_colour
from lanewise.render.sprite import Image, Sprite, fill, stroke, tint
from lanewise.render.text import label
from lanewise.render.view import Viewport
from patterns.scene.model import Pattern, Scene, ZoneKind
from tracepoints import polyline
from tracepoints.tracks import Floats

#: Lines are drawn this much larger and shrunk, which gives them fractional widths and clean edges.
SUPERSAMPLE = 2
#: Enough points on a line that curves look smooth.
LINE_POINTS = 160
#: A ribbon is narrower than its lane, so that the painted lines show between ribbons.
RIBBON_SHARE = 0.8
#: An arrow's half-width follows its ribbon's, within these bounds.
ARROW_PX = (4.0, 9.0)
ARROW_SPACING_PX = 95
#: An arrow nearer than this to a badge would peep out from under it.
BADGE_REACH_PX = 24
#: A badge this far from other lines plainly belongs to its own.
CLEAR_PX = 30
#: Blending only the used part of each band this tall saves about half the work on every frame.
BAND_PX = 64
ZONES: dict[ZoneKind, tuple[str, Colour]] = {
    "guide": ("Guide zone", YELLOW),
    "no_change": ("No-change zone", ORANGE),
    "ignore": ("Ignored zone", MUTED),
    "waiting": ("Waiting area", WHITE),
    "footway": ("Footway", SAND),
}


@dataclass(frozen=True)
class LaneStyle:
    ribbon_opacity: float
    line_px: float
    badge_px: int


class Lanes:
    """Ribbons, centre lines, arrows and id badges, prepared once for any number of pictures."""

    def __init__(self, scene: Scene, view: Viewport, style: LaneStyle) -> None:
        self.view = view
        large = view.enlarged(SUPERSAMPLE)
        layer = np.zeros((*large.size[::-1], 4), np.uint8)
        shapes = [(pattern_colour(pattern), *_shape(pattern, large)) for pattern in scene.patterns]
        zones = [(ZONES[zone.kind][1], large(np.array(zone.polygon))) for zone in scene.zones]
        for colour, polygon in zones:
            fill(layer, [polygon], tint(colour, style.ribbon_opacity))
        for colour, line, side in shapes:
            fill(
                layer,
                [np.concatenate([line + side, (line - side)[::-1]])],
                tint(colour, style.ribbon_opacity),
            )
        for colour, polygon in zones:
            stroke(layer, _dashes(polygon), tint(colour, 0.9), style.line_px * SUPERSAMPLE * 0.75)
        for colour, line, _ in shapes:
            stroke(layer, [line], tint(colour, 0.9), style.line_px * SUPERSAMPLE)
        spots = _badge_spots([line / SUPERSAMPLE for _, line, _ in shapes], view, style.badge_px)
        for (colour, line, side), spot in zip(shapes, spots, strict=True):
            arrows = _arrows(line, side, spot * SUPERSAMPLE)
            stroke(layer, arrows, tint(INK, 0.7), 1.5 * SUPERSAMPLE)
            fill(layer, arrows, tint(colour))

        layer = cv2.resize(layer, view.size, interpolation=cv2.INTER_AREA)
        self._sprites = _bands(layer)
        for pattern, (x, y) in zip(scene.patterns, spots, strict=True):
            sprite = badge(pattern, style.badge_px, "" if pattern.allowed else " not allowed")
            self._sprites.append((sprite, x - sprite.width / 2, y - sprite.height / 2))

    def draw(self, image: Image) -> None:
        for sprite, left, top in self._sprites:
            sprite.paste_inside(image, left, top)


def badge(pattern: Pattern, size_px: int, suffix: str = "") -> Sprite:
    return label(f"{pattern.id}{suffix}", size_px, pattern_colour(pattern), bold=True)


def _bands(layer: Image) -> list[tuple[Sprite, float, float]]:
    """The layer in horizontal bands, each cropped to what it holds, with their left and top."""
    bands: list[tuple[Sprite, float, float]] = []
    for top in range(0, len(layer), BAND_PX):
        band = layer[top : top + BAND_PX]
        left, _, width, _ = cv2.boundingRect(band[..., 3])
        if width:
            bands.append((Sprite.from_layer(band[:, left : left + width]), left, top))
    return bands


def _shape(pattern: Pattern, view: Viewport) -> tuple[Floats, Floats]:
    """Evenly spaced pixels on the centre line, and the step from each to the ribbon's edge."""
    index = polyline.even_indices(view(pattern.line), LINE_POINTS)
    line = polyline.interpolate(pattern.line, index)
    widths = pattern.widths_along(line)[:, None]
    across = polyline.interpolate(polyline.normals(pattern.line), index)
    return view(line), across * widths * RIBBON_SHARE / 2 * view.scale


def _arrows(line: Floats, side: Floats, badge_spot: Floats) -> list[Floats]:
    """Closed outlines of arrowheads along the line. One is at its end, and no other is under its badge."""
    count = np.clip(polyline.arc_lengths(line)[-1] // (ARROW_SPACING_PX * SUPERSAMPLE), 1, LINE_POINTS // 4)
    rows = np.linspace(len(line) - 1, 0, int(count) + 1, endpoint=False).astype(int)
    clear = np.linalg.norm(line[rows] - badge_spot, axis=1) > BADGE_REACH_PX * SUPERSAMPLE
    outline = np.array([(1.2, 0), (-1, 1), (-0.45, 0), (-1, -1), (1.2, 0)])
    axes = np.stack([polyline.tangents(line), polyline.normals(line)], axis=1)
    sizes = np.clip(0.4 * np.linalg.norm(side, axis=1) / SUPERSAMPLE, *ARROW_PX) * SUPERSAMPLE
    return [line[row] + sizes[row] * outline @ axes[row] for row in rows[clear | (rows == rows[0])]]


def _dashes(polygon: Floats) -> list[Floats]:
    outline = np.concatenate([polygon, polygon[:1]])
    count = int(np.clip(polyline.arc_lengths(outline)[-1] / (13 * SUPERSAMPLE), 4, 1000))
    points = polyline.interpolate(outline, polyline.even_indices(outline, 4 * count))
    return list(points.reshape(count, 4, 2)[:, :3])


def _badge_spots(lines: list[Floats], view: Viewport, badge_px: int) -> list[Floats]:
    """A point on each line: in view, off other badges, clear of other lines, and then late along it."""
    spots: list[Floats] = []
    preference = -np.abs(np.linspace(0, 1, LINE_POINTS) - 0.72)
    for line in lines:
        score = 0.5 * preference - 10 * ((line < badge_px) | (line > np.subtract(view.size, badge_px))).any(
            axis=1
        )
        if others := [other for other in lines if other is not line]:
            score += np.minimum(cdist(line, np.concatenate(others)).min(axis=1) / CLEAR_PX, 1)
        if spots:
            score += 5 * np.minimum(cdist(line, spots).min(axis=1) / (2.2 * badge_px), 1)
        spots.append(line[score.argmax()])
    return spots
