"""Lines of text as cached sprites."""

from bisect import bisect_right
from functools import lru_cache

import numpy as np
import PIL.Image
from PIL import ImageDraw

from lanewise.render.fonts import Font, font_for
from lanewise.render.palette import INK, Colour, legible_on
from lanewise.render.sprite import Sprite, tint

#: Text is drawn this much larger and shrunk, because small hinted letters are unevenly spaced.
SUPERSAMPLE = 3
#: A line's height, and a label's padding at each end, as shares of the letters' size.
LINE_HEIGHT, PADDING = 1.55, 0.48
#: More than fits across any picture. Longer texts are cut before they are measured.
MOST_CHARACTERS = 400
#: Enough for every label on screen at once. A long video's earlier labels are forgotten.
CACHED_SPRITES = 512


@lru_cache(CACHED_SPRITES)
def label(
    text: str,
    size_px: int,
    background: Colour | None = None,
    opacity: float = 1.0,
    *,
    colour: Colour | None = None,
    bold: bool = False,
    max_width_px: int = 1200,
) -> Sprite:
    """One line, on a rounded plate if it has a `background`, cut short with an ellipsis where it must be."""
    text = _one_line(text)[:MOST_CHARACTERS]
    size = size_px * SUPERSAMPLE
    font, padding = font_for(text, size), size * (PADDING if background else 0.05)
    room = max_width_px * SUPERSAMPLE - 2 * padding
    if font.getlength(text) > room:
        text = text[: _fitting(text, font, room - font.getlength("…"))].rstrip() + "…"
    height = round(size_px * LINE_HEIGHT) * SUPERSAMPLE
    width = max(
        int((font.getlength(text) + 2 * padding) / SUPERSAMPLE) * SUPERSAMPLE, height * bool(background), 1
    )

    plate, letters = PIL.Image.new("L", (width, height)), PIL.Image.new("L", (width, height))
    if background:
        ImageDraw.Draw(plate).rounded_rectangle((0, 0, width - 1, height - 1), 0.3 * size, 255)
    baseline, weight = (width / 2, height / 2 + 0.35 * size), size * (0.02 if bold else 0.004)
    ImageDraw.Draw(letters).text(baseline, text, 255, font, "ms", stroke_width=weight)
    under, over = (np.asarray(mask.reduce(SUPERSAMPLE))[..., None] / 255 for mask in (plate, letters))
    ink = colour or legible_on(background or INK)
    layer = under * (1 - over) * tint(background or INK, opacity) + over * tint(ink)
    return Sprite.from_layer(layer.round().astype(np.uint8))


def wrap(text: str, size_px: int, width_px: int) -> list[str]:
    """Break the text into lines that `label` writes whole within `width_px`."""
    rest, lines = _one_line(text), []
    font = font_for(rest, size_px * SUPERSAMPLE)
    while rest:
        count = _fitting(rest[:MOST_CHARACTERS], font, (width_px - 2 * size_px) * SUPERSAMPLE)
        if count < len(rest) and " " in rest[:count]:
            count = rest.rindex(" ", 0, count + 1)
        lines.append(rest[:count])
        rest = rest[count:].lstrip()
    return lines


def _one_line(text: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


def _fitting(text: str, font: Font, room: float) -> int:
    """How many characters fit, and at least one."""
    return max(bisect_right(range(1, len(text) + 1), room, key=lambda count: font.getlength(text[:count])), 1)
