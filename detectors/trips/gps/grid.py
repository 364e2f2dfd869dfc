"""Trips as sequences of grid cells."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from tracepoints.kernel_cache import njit
from tracepoints.tracks import Floats, Ints
from tracepoints.trips import Trips, offsets_of

#: A trip that reaches this many times further from the middle than three in four do is in another town.
#: It still gets cells, but the grid is not stretched to cover it.
AWAY_FACTOR = 6.0
#: A step across more cells than this is a gap in the recording, and is not drawn in.
LONGEST_LINE_CELLS = 200
#: Columns and rows are held within this, so that a cell fits in one integer.
LAST_CELL = 2**20


@dataclass
class Grid:
    """Cells laid over the area of the trips that it is fitted to, and on without end beyond it."""

    across: int = 20
    side: float | None = None
    """A cell's side, in place of `across`."""
    square: bool = True
    """Otherwise a cell has the area's own proportions."""

    def fit(self, trips: Trips) -> Self:
        boxes = trips.boxes
        reach = np.abs(boxes - np.tile(np.median(boxes.reshape(-1, 2), axis=0), 2)).max(axis=1)
        corners = boxes[reach <= AWAY_FACTOR * np.quantile(reach, 0.75)].reshape(-1, 2)
        self.corner_ = corners.min(axis=0)
        span = np.maximum(np.ptp(corners, axis=0), 1e-6) * (1 + 1e-9)  # the far edge is inside too
        self.cell_ = np.full(2, self.side or span.mean() / self.across) if self.square else span / self.across
        return self

    def paths(self, trips: Trips, joined: bool = False) -> Trips:
        """The cells that each trip's points fall in, once a visit. `joined` adds those between points."""
        cells, offsets = _walk(trips.xy, trips.offsets, self.corner_, self.cell_, joined)
        return Trips(trips.ids, offsets, cells, "cells")


def codes(cells: Floats) -> Ints:
    """One integer for each (column, row)."""
    return (
        (cells[:, 0].astype(np.int64) + LAST_CELL) * 4 * LAST_CELL + cells[:, 1].astype(np.int64) + LAST_CELL
    )


def as_sets(paths: Trips) -> Trips:
    """Each path's cells once, in a fixed order."""
    distinct, cell = np.unique(codes(paths.points), return_inverse=True)
    visits, rows = np.unique(paths.trip_of_point * len(distinct) + cell, return_index=True)
    return paths.of_rows(paths.ids, offsets_of(np.bincount(visits // len(distinct))), rows)


@njit(cache=True)
def _walk(xy: Floats, offsets: Ints, corner: Floats, cell: Floats, joined: bool) -> tuple[Floats, Ints]:
    cells, ends = [(0.0, 0.0) for _ in range(0)], np.zeros_like(offsets)
    for trip in range(len(offsets) - 1):
        x0 = y0 = column = row = np.nan
        for i in range(offsets[trip], offsets[trip + 1]):
            x = min(max((xy[i, 0] - corner[0]) / cell[0], -LAST_CELL), LAST_CELL)
            y = min(max((xy[i, 1] - corner[1]) / cell[1], -LAST_CELL), LAST_CELL)
            to_column, to_row = np.floor(x), np.floor(y)
            steps = abs(to_column - column) + abs(to_row - row)
            if joined and steps <= LONGEST_LINE_CELLS:
                for _ in range(int(steps) - 1):  # through whichever side the line meets first
                    to_side = abs((column + (x > x0) - x0) * (y - y0))
                    to_top = abs((row + (y > y0) - y0) * (x - x0))
                    if row == to_row or (column != to_column and to_side < to_top):
                        column += np.sign(to_column - column)
                    else:
                        row += np.sign(to_row - row)
                    cells.append((column, row))
            if steps != 0:
                cells.append((to_column, to_row))
            x0, y0, column, row = x, y, to_column, to_row
        ends[trip + 1] = len(cells)
    out = np.empty((len(cells), 2))
    for i in range(len(cells)):
        out[i, 0], out[i, 1] = cells[i]
    return out, ends
