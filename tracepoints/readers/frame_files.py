"""The files of a folder of numbered frames, which is how most data sets ship their video."""

import re
from collections import defaultdict
from pathlib import Path

_FRAME = re.compile(r"(?!\.)(.*?)(\d+)\.(jpe?g|png|bmp|tiff?|webp)", re.I)


def frame_series(folder: Path) -> list[list[tuple[int, Path]]]:
    """Each run of pictures whose names differ only in their last number, in its order. The longest comes first."""
    series = defaultdict(list)
    for file in folder.iterdir():
        if match := _FRAME.fullmatch(file.name):
            series[match[1], match[3].lower()].append((int(match[2]), file))
    return sorted((sorted(files) for files in series.values() if len(files) > 1), key=len, reverse=True)
