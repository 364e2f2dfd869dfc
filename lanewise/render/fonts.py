"""Finding a font that can write a text. Pillow's own font has little beyond ASCII."""

from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PIL import ImageFont

Font = ImageFont.FreeTypeFont

#: Fonts with wide coverage that Linux, Windows and macOS tend to have. Pillow looks them up by name.
SYSTEM_FONTS = (
    "DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "wqy-zenhei.ttc", "NotoSansThai-Regular.ttf",
    "NotoSansDevanagari-Regular.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "tahoma.ttf",
    "Arial Unicode.ttf",
)  # fmt: skip
#: No font has this character, so it is drawn as each font's sign for a missing one.
NO_CHARACTER = "\uffff"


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
