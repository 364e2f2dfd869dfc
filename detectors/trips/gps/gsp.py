"""Frequent runs of cells, by GSP with no gap allowed between a pattern's cells."""

import numpy as np

from detectors.trips.gps.grid import codes
from tracepoints.trips import Trips, spans

#: Longer runs are receivers jittering on a cell's edge, or add nothing that their parts do not.
LONGEST_RUN_CELLS = 64


def frequent_runs(paths: Trips, support: float) -> Trips:
    """Every run that at least `support` of the paths contain; failing any, the commonest cell.

    Each round lengthens the last round's frequent runs by one cell wherever they occur, then counts.
    """
    cell = np.unique(codes(paths.points), return_inverse=True)[1]
    owner, ends = paths.trip_of_point, np.repeat(paths.offsets[1:], paths.sizes)
    start, run = np.arange(len(cell)), cell
    firsts, sizes = [], []
    for size in range(1, LONGEST_RUN_CELLS + 1):
        _, first, run = np.unique(run, return_index=True, return_inverse=True)
        holders = np.bincount(np.unique(run * len(paths) + owner[start]) // len(paths))
        needed = support * len(paths)
        frequent = holders >= (min(needed, holders.max()) if size == 1 else needed)
        firsts.append(start[first[frequent]])
        sizes.append(np.full(frequent.sum(), size))
        goes_on = frequent[run] & (start + size < ends[start])
        start = start[goes_on]
        if not len(start):
            break
        run = run[goes_on] * len(cell) + cell[start + size]
    offsets, rows = spans(np.concatenate(firsts), np.concatenate(sizes))
    return paths.of_rows(np.full(len(offsets) - 1, "", object), offsets, rows)
