"""Numbered axes for a picture, and a gridded backdrop for tracks that come with none."""

import numpy as np

from lanewise.render.palette import BACKDROP, GRID, INK, MUTED
from lanewise.render.sprite import Image
from lanewise.render.text import label
from lanewise.render.view import Viewport
from tracepoints.tracks import Floats
from vision.pictures import Size

MARGIN_PX = 56
#: A road thinner than this share of the plot is stretched across, so that its lanes can be told apart.
THINNEST_SHARE, STRETCHED_SHARE = 0.25, 0.6
#: Grid lines are at least this far apart, which leaves room for their numbers.
GRID_PX = 90
TICK_TEXT_PX, CROSS_PX = 12, 3


def fit_view(points: Floats, largest: Size, y_up: bool) -> Viewport:
    """A view of all the points that is as wide as `largest` and no taller."""
    low, high = (points.min(axis=0), points.max(axis=0)) if len(points) else (np.zeros(2), np.ones(2))
    span = high - low
    span = np.where(span > 0, span, span.max() / 2 or 1)
    room = np.subtract(largest, 2 * MARGIN_PX)
    scale = np.full(2, (room / span).min())
    filled = span * scale / room
    scale *= np.where(filled < THINNEST_SHARE, np.round(STRETCHED_SHARE / filled), 1)
    size = largest[0], round(span[1] * scale[1]) + 2 * MARGIN_PX
    scale[1] *= -1 if y_up else 1
    return Viewport(size, scale, np.divide(size, 2) - (low + high) / 2 * scale)


def stretch_notices(view: Viewport) -> list[str]:
    scale = np.abs(view.scale)
    stretch = round(scale.max() / scale.min())
    return [f"Not to scale: {'xy'[scale.argmax()]} is stretched {stretch} times."] if stretch > 1 else []


def draw_grid(view: Viewport) -> Image:
    """The backdrop, with numbered grid lines so that a zone's corners can be read off it."""
    width, height = view.size
    image = np.full((height, width, 3), BACKDROP, np.uint8)
    columns, rows = _ticks(view, 0), _ticks(view, 1)
    image[:, list(columns)] = image[list(rows)] = GRID
    for x, text in columns.items():
        number = label(text, TICK_TEXT_PX, colour=MUTED)
        number.paste(image, x + 4, height - number.height)
    for y, text in rows.items():
        number = label(text, TICK_TEXT_PX, colour=MUTED)
        number.paste(image, 4, y - number.height)
    return image


def draw_axes(image: Image, view: Viewport) -> None:
    """Number the top and left edges in the video's own pixels, with a cross where each pair of numbers meets."""
    columns, rows = _ticks(view, 0), _ticks(view, 1)
    for x in columns:
        for y in rows:
            image[y, x - CROSS_PX : x + CROSS_PX + 1] = image[y - CROSS_PX : y + CROSS_PX + 1, x] = 255
    for x, text in columns.items():
        number = label(text, TICK_TEXT_PX, INK)
        image[: number.height + CROSS_PX * 2, x] = 255
        number.paste(image, x - number.width // 2, 0)
    for y, text in rows.items():
        number = label(text, TICK_TEXT_PX, INK)
        image[y, : number.width + CROSS_PX * 2] = 255
        number.paste(image, 0, y - number.height // 2)


def _ticks(view: Viewport, axis: int) -> dict[int, str]:
    """Round values along the axis, by their pixel."""
    scale, shift = view.scale[axis], view.shift_px[axis]
    least = GRID_PX / abs(scale)
    step = min(
        step for step in 10 ** np.floor(np.log10(least)) * np.array([1, 2, 5, 10, 20]) if step >= least
    )
    first, last = np.sort((np.array([MARGIN_PX / 2, view.size[axis] - MARGIN_PX / 2]) - shift) / scale / step)
    values = [count * step for count in range(int(np.ceil(first)), int(np.floor(last)) + 1)]
    return {round(value * scale + shift): f"{value:.10g}" for value in values}
