"""One HTML file that shows each outlier beside the usual routes, and asks nothing of any network."""

import base64
import hashlib
import json
from importlib.resources import files
from typing import Any

import numpy as np
import polars as pl
from scipy.spatial import KDTree

from detectors.trips.method import Method
from tracepoints.tracks import Floats, Ints
from tracepoints.trips import Trips

#: The page lists at most this many outliers, and at least this many trips even if none is flagged.
MOST_LISTED, FEWEST_LISTED = 500, 20
#: Ordinary trips drawn beside each: those that start and end nearest to it.
USUAL_TRIPS = 8
#: There are no map tiles. This many trips, drawn faintly, show where the roads are.
BACKDROP_TRIPS = 1500
#: Points kept of a listed trip, and of any other.
OWN_POINTS, OTHER_POINTS = 400, 100


def map_page(name: str, method: Method, trips: Trips, table: pl.DataFrame, order: Ints) -> str:
    """Row `i` of the table belongs to trip `order[i]`."""
    flagged = int(table["outlier"].sum())
    count = min(max(flagged, FEWEST_LISTED), MOST_LISTED)
    listed, ordinary = trips[order[:count]], order[flagged:]
    routes: dict[bytes, tuple[int, list[int]]] = {}

    def place(xy: Floats) -> int:
        return routes.setdefault(xy.tobytes(), (len(routes), _line(xy)))[0]

    usual = _usual(method, trips, order[:count], ordinary)
    rows = table.head(count).with_columns(pl.col(pl.Datetime).dt.strftime("%Y-%m-%d %H:%M")).to_dicts()
    shown = listed.thinned(OWN_POINTS)
    for row, xy, others in zip(rows, shown.each(shown.xy), usual, strict=True):
        row |= {"line": _line(xy), "usual": [place(other) for other in others]}
    backdrop = trips.sample(BACKDROP_TRIPS).thinned(OTHER_POINTS)
    data: dict[str, Any] = {
        "method": name,
        "unit": "cells" if trips.units == "cells" else "m",
        "trips": len(trips),
        "flagged": flagged,
        "listed": rows,
        "routes": [line for _, line in routes.values()],
        "backdrop": sorted(_line(xy) for xy in backdrop.each(backdrop.xy)),
        "cameras": [],
    }
    if trips.cameras is not None:
        places = zip(trips.cameras.names, trips.flat(trips.cameras.points), strict=True)
        data["cameras"] = [[camera, *_line(xy)] for camera, xy in places if np.isfinite(xy).all()]
    page, script = (files(__package__).joinpath(file).read_text("utf-8") for file in ("map.html", "map.js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = page.replace("{{digest}}", digest).replace("{{script}}", script)
    return page.replace(
        "{{data}}", json.dumps(data, separators=(",", ":"), default=str).replace("<", "\\u003c")
    )


def _usual(method: Method, trips: Trips, listed: Ints, ordinary: Ints) -> list[list[Floats]]:
    if hasattr(method, "usual_routes"):
        return [[trips.flat(points) for points in routes] for routes in method.usual_routes(trips[listed])]
    if not len(ordinary):
        return [[] for _ in listed]
    ends, ranks = trips.ends, np.arange(min(USUAL_TRIPS + 1, len(ordinary))) + 1
    nearest = ordinary[KDTree(ends[ordinary]).query(ends[listed], ranks)[1]]
    peers = (trips[rows[rows != own][:USUAL_TRIPS]] for own, rows in zip(listed, nearest, strict=True))
    return [list(few.each(few.xy)) for few in (each.thinned(OTHER_POINTS) for each in peers)]


def _line(xy: Floats) -> list[int]:
    return xy.round().astype(np.int64).ravel().tolist()
