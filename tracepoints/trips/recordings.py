"""What GPS receivers save: GPX files and GeoLife's .plt, alone or in folders."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, tzinfo
from itertools import chain
from pathlib import Path
from xml.etree import ElementTree
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl

from tracepoints.errors import InputError
from tracepoints.tracks import Floats
from tracepoints.trips.cleaning import Fixes
from tracepoints.trips.columns import SPREADSHEET_1970

SUFFIXES = (".gpx", ".plt")
PLT_HEADER_LINES = 6
#: Files parsed in one call, which costs as much to start as a file does to parse.
PLT_BATCH_FILES = 50
_PLT: dict[str, type[pl.DataType]] = dict.fromkeys(
    ("lat", "lon", "zero", "feet", "days", "date", "time"), pl.String
)
_PLT |= dict.fromkeys(("lat", "lon", "days"), pl.Float64)


def read_recordings(path: Path, timezone: str | None) -> Fixes:
    """One trip for each .plt file or GPX track, named by its file's place in the folder."""
    folder, files = path.parent, [path]
    if path.is_dir():
        folder, files = path, [f for f in path.rglob("[!.]*") if f.suffix.lower() in SUFFIXES and f.is_file()]
    found: dict[Path, list[Floats]] = {}
    plts = [file for file in files if file.suffix.lower() == ".plt"]
    for first in range(0, len(plts), PLT_BATCH_FILES):
        batch = plts[first : first + PLT_BATCH_FILES]
        found |= {file: [rows] for file, rows in zip(batch, _plts(batch), strict=True)}
    names: list[str] = []
    parts: list[Floats] = []
    for file in sorted(files, key=str):
        with _naming(file):
            tracks = found.pop(file, None) or list(_gpx(file, ZoneInfo(timezone) if timezone else UTC))
        name = "/".join([*(p for p in file.parts[len(folder.parts) : -1] if p != "Trajectory"), file.stem])
        names += [name] if len(tracks) == 1 else [f"{name}#{i + 1}" for i in range(len(tracks))]
        parts += tracks
    if not parts:
        raise InputError(f"{path} holds no GPX track and no .plt file")
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"{path} holds two recordings named {twice[0]}; rename one")
    owner = np.repeat(np.arange(len(parts), dtype=np.int32), [len(part) for part in parts])
    points, time = np.concatenate([p[:, :2] for p in parts]), np.concatenate([p[:, 2] for p in parts])
    return Fixes(np.array(names, object), owner, points, "degrees", time)


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror or error}") from None
    except (ElementTree.ParseError, pl.exceptions.PolarsError, ValueError, LookupError) as error:
        raise InputError(f"cannot read {file}: {str(error).splitlines()[0]}") from None


def _plts(files: list[Path]) -> list[Floats]:
    """For each, (points, 3) longitude, latitude and seconds. GeoLife counts a spreadsheet's days, in UTC."""
    try:
        with _naming(files[0]):
            bodies = [file.read_bytes().splitlines()[PLT_HEADER_LINES:] for file in files]
            bodies = [list(filter(bytes.strip, lines)) for lines in bodies]
            text = b"\n".join([",".join(_PLT).encode(), *chain.from_iterable(bodies)])
            rows = pl.read_csv(text, schema=_PLT, quote_char=None).select("lon", "lat", "days").to_numpy()
    except InputError:
        if len(files) == 1:
            raise
        return [_plts([file])[0] for file in files]  # to name the one at fault
    rows = np.c_[rows[:, :2], ((rows[:, 2] - SPREADSHEET_1970) * 86_400).round()]
    return np.split(rows, np.cumsum([len(lines) for lines in bodies])[:-1])


def _gpx(file: Path, zone: tzinfo) -> Iterator[Floats]:
    """As `_plts`, for each track and route. A track's segments are one trip."""
    rows: list[tuple[float, float, float]] = []
    for _, element in ElementTree.iterparse(file):
        tag = element.tag.rpartition("}")[2]
        if tag in ("trkpt", "rtept"):
            seconds = np.nan
            if text := (element.findtext("{*}time") or "").strip():
                instant = datetime.fromisoformat(text)
                seconds = (instant if instant.tzinfo else instant.replace(tzinfo=zone)).timestamp()
            rows.append((float(element.get("lon") or "nan"), float(element.get("lat") or "nan"), seconds))
            element.clear()
        elif tag in ("trk", "rte"):
            yield np.array(rows).reshape(-1, 3)
            rows = []
            element.clear()
