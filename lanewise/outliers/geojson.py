"""Trips as GeoJSON lines, each with its row of results."""

from pathlib import Path

import numpy as np
import polars as pl

from tracepoints.tracks import Ints
from tracepoints.trips import Trips

#: About ten centimetres.
DECIMALS = 6
#: Trips turned into text at once.
BATCH_TRIPS = 2000


def write_geojson(table: pl.DataFrame, trips: Trips, order: Ints, path: Path) -> None:
    """Row `i` of the table belongs to trip `order[i]`."""
    with path.open("w", encoding="utf-8") as stream:
        stream.write('{"type":"FeatureCollection","features":[\n')
        for first in range(0, len(order), BATCH_TRIPS):
            batch = trips[order[first : first + BATCH_TRIPS]]
            copies = np.repeat(1 + (batch.sizes == 1), batch.sizes)  # a line needs two points
            rows = np.repeat(np.arange(len(copies)), copies)
            points = pl.DataFrame(
                {"trip": batch.trip_of_point[rows], "at": batch.points[rows].round(DECIMALS)}
            )
            lines = points.group_by("trip", maintain_order=True).agg("at")["at"]
            features = table.slice(first, BATCH_TRIPS).select(
                type=pl.lit("Feature"),
                properties=pl.struct(pl.all()),
                geometry=pl.struct(type=pl.lit("LineString"), coordinates=lines),
            )
            stream.write(",\n" * (first > 0) + features.write_ndjson().strip().replace("\n", ",\n"))
        stream.write("\n]}\n")
