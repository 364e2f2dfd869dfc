"""The columns of known tools and data sets, and what they mean."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tracepoints.tracks import Units, YAxis


@dataclass(frozen=True)
class Layout:
    name: str = ""
    signs: Sequence[str] = ()
    """The column keys that tell it from all others."""
    roles: Mapping[str, str] = field(default_factory=dict)
    """Its columns for the places, and for any other role whose usual names would miss them."""
    ignored: Sequence[str] = ()
    """Columns that have a role's name and another meaning."""
    units: Units | None = None
    y_axis: YAxis | None = None
    time_unit: str | None = None
    fps: float | None = None
    """Its usual rate."""
    classes: Mapping[int, str] = field(default_factory=dict)
    without_time: str = ""
    """What to do about a file with no times."""


_XY = {"x": "x", "y": "y"}
_LOCAL = {"x": "localx", "y": "localy"}
_GEO_TRAX_CLASSES = {0: "car", 1: "bus", 2: "truck", 3: "motorcycle"}

INTERACTION = Layout("INTERACTION", ("timestampms", "agenttype"), _XY, units="metres")
# Local_X runs to the right of the direction of travel, and Local_Y along it.
NGSIM = Layout(
    "NGSIM",
    ("vehicleid", "frameid", "localx", "localy"),
    _LOCAL | {"time": "globaltime", "class": "vclass", "camera": "location"},
    units="feet",
    time_unit="ms",
    fps=10,
    classes={1: "motorcycle", 2: "car", 3: "truck"},
)
# x and y are the upper left corner of the vehicle, on the axes of the drone's picture.
HIGHD = Layout(
    "highD",
    ("frame", "id", "width", "height", "xvelocity", "laneid"),
    {"left": "x", "top": "y"},
    units="metres",
    y_axis="down",
)
# rounD, exiD and uniD have the same columns.
IND = Layout(
    "inD",
    ("recordingid", "trackid", "xcenter", "ycenter"),
    {"x": "xcenter", "y": "ycenter"},
    ("height",),
    "metres",
)
GEO_TRAX = Layout(
    "geo-trax",
    ("vehicleid", "orthox", "localx"),
    _LOCAL,
    units="metres",
    fps=29.97,
    classes=_GEO_TRAX_CLASSES,
)
GEO_TRAX_TEXT = Layout(
    "geo-trax", ("vehicleid", "xc", "classid", "vehiclelength"), fps=29.97, classes=_GEO_TRAX_CLASSES
)
SUPERVISION = Layout(
    "supervision",
    ("xmin", "ymax", "trackerid"),
    without_time='give CSVSink.append the frame, as in custom_data={"frame": number}',
)
# x, y and z are a place in the world, and nearly always -1.
MOT = Layout("MOT", ("frame", "id", "conf"), ignored=("x", "y"))
MOT_TRUTH = Layout("MOT", ("frame", "id", "conf", "class", "visibility"))
_LAYOUTS = (INTERACTION, GEO_TRAX, NGSIM, HIGHD, IND, GEO_TRAX_TEXT, SUPERVISION, MOT_TRUTH)

_MOT_NAMES = ("frame", "id", "left", "top", "width", "height", "conf")
_NGSIM_NAMES = ("vehicle_id", "frame_id", "", "global_time", "local_x", "local_y", "", "", "", "", "v_class")
_GEO_TRAX_NAMES = ("x_c", "y_c", "w", "h", "class_id", "confidence", "vehicle_length")


def layout_of(keys: set[str]) -> Layout:
    if known := next((layout for layout in _LAYOUTS if keys.issuperset(layout.signs)), None):
        return known
    is_mot = keys.issuperset(MOT.signs) and not keys.isdisjoint(("bbleft", "left"))
    return MOT if is_mot and ("z" in keys or "x" not in keys) else Layout()


def unnamed_columns(cells: Sequence[str]) -> Sequence[str]:
    """For text with no header, by its first row. It is MOT unless it is plainly NGSIM's or geo-trax's."""
    count = max(number for number, cell in enumerate(cells, 1) if cell.strip())
    if count >= 18 and re.fullmatch(r"1\d{12}", re.sub(r"[.,]0$|\D", "", cells[3].strip())):
        return _NGSIM_NAMES
    # geo-trax writes a box, the same box stabilised if it was asked to, a class, a score and a size.
    for first, counts in (6, (13, 14, 15)), (2, (10, 11)):
        if count in counts:
            kind, score, *size = map(_small_number, cells[first + 4 : first + 8])
            if kind.is_integer() and 0 < score < 1 + (first == 6) and not any(side <= 0 for side in size):
                return ("frame_id", "vehicle_id", *[""] * (first - 2), *_GEO_TRAX_NAMES)
    return (*_MOT_NAMES, *(("class", "visibility") if count == 9 else ("", "", "z")))


def _small_number(cell: str) -> float:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return math.nan
