"""Lines of text as cached sprites, in a font that can write them. Pillow's own has little beyond ASCII."""

from bisect import bisect_right
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import PIL.Image
from PIL import ImageDraw, ImageFont

from lanewise.render.palette import INK, Colour, legible_on
from lanewise.render.sprite import Sprite, tint

Font = ImageFont.FreeTypeFont

#: Fonts with wide coverage that Linux, Windows and macOS tend to have. Pillow looks them up by name.
SYSTEM_FONTS = (
    "DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "wqy-zenhei.ttc", "NotoSansThai-Regular.ttf",
    "NotoSansDevanagari-Regular.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "tahoma.ttf",
    "Arial Unicode.ttf",
)  # fmt: skip
#: No font has this character, so it is drawn as each font's sign for a missing one.
NO_CHARACTER = "\uffff"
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


def font_for(text: str, size_px: int) -> Font:
    """Pillow's font if it has every character, and otherwise the installed font that has most of them."""
    characters = set(text) - {" "}
    if all(_has(None, character) for character in characters):
        return _load(None, size_px)
    name = max([None, *_installed()], key=lambda name: sum(_has(name, each) for each in characters))
    return _load(name, size_px)


@cache
def _installed() -> list[str]:
    names = list(SYSTEM_FONTS)
    # Ultralytics depends on Matplotlib, whose copy of DejaVu serves a machine with no fonts at all.
    if (matplotlib := find_spec("matplotlib")) and matplotlib.origin:
        names.insert(0, str(Path(matplotlib.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf"))
    found = []
    for name in names:
        with suppress(OSError):
            found.append(str(ImageFont.truetype(name).path))
    return found


@cache
def _load(name: str | None, size_px: int) -> Font:
    font = ImageFont.truetype(name, size_px) if name else ImageFont.load_default(size_px)
    assert isinstance(font, Font), "Pillow was built without FreeType"
    return font


@cache
def _has(name: str | None, character: str) -> bool:
    font = _load(name, 16)
    return bytes(font.getmask(character)) != bytes(font.getmask(NO_CHARACTER))
