"""Which column of a track file holds what."""

from collections.abc import Mapping
from dataclasses import dataclass

from tracepoints.errors import InputError
from tracepoints.readers.layouts import Layout, layout_of
from tracepoints.table import Table, column_key, column_keys
from tracepoints.table.times import UNIT_S
from tracepoints.tracks import Units

#: Each role, and the column keys that are taken for it, likeliest first.
ROLES = {
    "track_id": "trackid trackerid id track vehicleid objectid objid agentid trajectoryid vehid",
    "time": "time times timestamp t seconds datetime timeutc timestamputc unixtime epoch elapsed localtime",
    "frame": "frame frameid framenumber frameindex frameidx framenum frameno",
    "date": "date",
    "x": "x posx positionx easting",
    "y": "y posy positiony northing",
    "lon": "lon longitude lng long",
    "lat": "lat latitude",
    "left": "left bbleft bboxleft xmin x1 xtl",
    "top": "top bbtop bboxtop ymin y1 ytl",
    "right": "right xmax x2 xbr",
    "bottom": "bottom ymax y2 ybr",
    "centre_x": "centrex centerx xcentre xcenter cx xc",
    "centre_y": "centrey centery ycentre ycenter cy yc",
    "width": "width bbwidth bboxwidth w",
    "height": "height bbheight bboxheight h",
    "score": "score conf confidence",
    "class": "class label classname agenttype vehicletype vehicleclass classid cls",
    "camera": "camera",
}
_SYNONYMS = {
    "id": "track_id",
    "track": "track_id",
    "trip": "track_id",
    "vehicle": "track_id",
    "label": "class",
}
_LENGTHS: dict[Units, str] = {
    "metres": "m metre metres meter meters",
    "feet": "ft foot feet",
    "pixels": "px pixel pixels",
}
LENGTH_UNITS = {name: units for units, names in _LENGTHS.items() for name in names.split()}
#: The units that a key may end in, as time_ms and x_m do.
_ENDINGS = {
    "time": list(UNIT_S),
    "x": list(LENGTH_UNITS),
    "y": list(LENGTH_UNITS),
}
POINTS = (("x", "y"), ("lon", "lat"), ("centre_x", "centre_y"))
BOXES = (
    ("left", "top", "width", "height"),
    ("left", "top", "right", "bottom"),
    ("centre_x", "centre_y", "width", "height"),
)
_PLACES = {role for roles in (*POINTS, *BOXES) for role in roles}
# th is a heading, not t in hours.
_USUAL = {
    role: [
        key + ending
        for ending in ("", *_ENDINGS.get(role, ()))
        for key in keys.split()
        if key + ending != "th"
    ]
    for role, keys in ROLES.items()
}


@dataclass(frozen=True)
class Roles:
    keys: Mapping[str, str]
    """The column of each role that has one."""
    layout: Layout
    point: tuple[str, ...]
    box: tuple[str, ...]
    """The roles that give each row's point and its box. One of them may be empty."""
    time_unit: str | None = None
    """If something other than the column's name says it."""

    @classmethod
    def of(cls, table: Table, columns: Mapping[str, str]) -> "Roles":
        """`columns` are those that the user named. They come first, and then those of a known layout."""
        named, time_unit = named_roles(columns)
        if not table.frame.width:
            raise InputError(
                f"{table.path} lacks a header like track_id,time,x,y and is not MOT text;"
                " name its columns, as in --columns track_id=NAME,time=NAME,x=NAME,y=NAME"
            )
        if missing := [name for name in named.values() if not table.named(name)]:
            raise InputError(f"{table.path} has no column named {missing[0]}")
        given = {role: str(table.named(name)) for role, name in named.items()}
        layout = layout_of(set(table.frame.columns))
        keys = _found(set(table.frame.columns) - set(given.values()), layout) | given
        if table.bracketed(keys.get("time", "")) in ("frame", "frames"):
            keys["frame"] = keys.pop("time")
        if "time" not in given and "frame" in given:
            keys.pop("time", None)
        if "date" in keys and keys.keys().isdisjoint(("time", "frame")):
            keys["time"] = keys.pop("date")
        box, point = _chosen(BOXES, keys, given), _chosen(POINTS, keys, given)
        if given.keys().isdisjoint(point) and (box[:2] == point or not given.keys().isdisjoint(box[:2])):
            point = ()
        if time_unit is None and keys.get("time") in layout.roles.values():
            time_unit = layout.time_unit
        if time_unit is None and "time" in keys and "time" not in given:
            endings = (keys["time"].removeprefix(name) for name in ROLES["time"].split())
            time_unit = next((ending for ending in endings if ending in UNIT_S and ending != "s"), None)
        roles = cls(keys, layout, point, box, time_unit)
        roles._check(table)
        return roles

    def units(self, table: Table) -> Units | None:
        """What the layout or the columns' names say that the places are in."""
        if self.point == ("lon", "lat"):
            return "metres"
        keys = [self.keys[role] for role in self.point or self.box[:2]]
        x, y = (
            LENGTH_UNITS.get(table.bracketed(key)) or LENGTH_UNITS.get(table.last_word(key)) for key in keys
        )
        if x and y and x != y:
            raise InputError(f"{table.path} has x in {x} and y in {y}")
        return x or y or (self.layout.units if self.is_layouts else None)

    @property
    def is_layouts(self) -> bool:
        """Whether the places are those that the layout describes, and not others that the user chose."""
        role = (self.point or self.box)[0]
        return self.keys[role] == self.layout.roles.get(role)

    def _check(self, table: Table) -> None:
        if self.keys.keys().isdisjoint(("time", "frame")):
            lacks, advice = (
                "a time or frame column",
                self.layout.without_time or "name it with --columns time=NAME",
            )
        elif not (self.point or self.box):
            lacks, advice = "x and y columns, or a box", "name them with --columns x=NAME,y=NAME"
        elif "track_id" not in self.keys and not self.box:
            lacks = "a track_id column"
            advice = (
                "name it with --columns track_id=NAME, or a detection's box with left, top, width and height"
            )
        else:
            return
        raise InputError(f"{table.path} lacks {lacks}; {advice}")


def named_roles(columns: Mapping[str, str]) -> tuple[dict[str, str], str | None]:
    """The user's column for each role, and the unit of a role such as time_ms."""
    named, time_unit = {}, None
    for said, name in columns.items():
        role = _SYNONYMS.get(said, said).replace("center", "centre")
        if role.removeprefix("time_") in UNIT_S:
            role, time_unit = "time", role.removeprefix("time_")
        if role not in ROLES:
            raise InputError(f"{said!r} is not a column's role; the roles are {', '.join(ROLES)}")
        named[role] = name
    return named, time_unit


def is_header(keys: set[str], columns: Mapping[str, str]) -> bool:
    """A title may hold a word or two such as "track" and "time", but not three."""
    named = {key for name in columns.values() for key in (column_key(name), *column_keys([name, name]))}
    roles = _found(keys, layout_of(keys)).keys() & {"track_id", "time", "frame", *_PLACES}
    return len(keys) > 2 and (len(roles) + len(named & keys) > 2 or len(named & keys) > 1)


def _found(keys: set[str], layout: Layout) -> dict[str, str]:
    own = {role: key for role, key in layout.roles.items() if key in keys}
    free = keys - set(own.values()) - set(layout.ignored)
    usual = {role: next((key for key in _USUAL[role] if key in free), None) for role in ROLES}
    return {role: key for role, key in usual.items() if key} | own


def _chosen(
    choices: tuple[tuple[str, ...], ...], keys: Mapping[str, str], given: Mapping[str, str]
) -> tuple[str, ...]:
    whole = [roles for roles in choices if all(role in keys for role in roles)]
    return max(whole, key=lambda roles: len(given.keys() & roles), default=())
