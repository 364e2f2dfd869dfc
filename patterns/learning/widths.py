"""How wide each lane is: as far as its neighbours are away, or else as the ground's scale or its paths say."""

import numpy as np
import scipy

from patterns.learning.bundle import Bundle
from patterns.road.beside import PARALLEL, STATIONS, beside
from tracepoints.polyline import arc_lengths
from tracepoints.tracks import Floats

#: On scaled ground, gaps in this range are between neighbouring lanes.
NEIGHBOUR_GAP = (0.55, 1.45)
#: Neighbours' gap changes by less than this share from station to station: on the ground, and in a picture.
STEADY = {True: 0.03, False: 0.08}
#: Drivers keep to a lane with a standard deviation of about its width over this.
SIGMAS_A_LANE = 8.0
#: With no scale to go by, a lane is at least this many wide, even where that overlaps its neighbour.
LEAST_SIGMAS = 4.5
#: It is at most this many. An oncoming lane further off lies beyond a median.
MOST_SIGMAS = 25.0


def lane_widths(bundles: list[Bundle], scaled: bool) -> Floats:
    """(bundles, STATIONS) in ground units."""
    lines = np.array([bundle.line for bundle in bundles])
    lie = beside(lines, lines)
    gap = np.abs(lie.gap)
    spread = scipy.ndimage.gaussian_filter1d(
        np.array([bundle.spread for bundle in bundles]), 4, axis=1, mode="nearest"
    )
    length = np.array([arc_lengths(line)[-1] for line in lines])[:, None]
    sizes = np.array([len(bundle) for bundle in bundles])[:, None]
    spread = np.sqrt((sizes * spread**2 + 4 * np.median(spread) ** 2) / (sizes + 4))
    alone = np.ones_like(spread) if scaled else np.maximum(SIGMAS_A_LANE * spread, 0.01 * length)
    least, most = (
        NEIGHBOUR_GAP
        if scaled
        else (
            np.maximum(2.5 * spread, 0.002 * length)[:, None],
            np.maximum(25 * spread, 0.2 * length)[:, None],
        )
    )
    side_by_side = lie.overlap & (np.abs(lie.agreement) > PARALLEL[scaled]) & (gap > least) & (gap < most)
    for one, other in zip(*np.nonzero(side_by_side.any(axis=2)), strict=True):
        run = side_by_side[one, other]
        # Lines that fork pass through every gap. Neighbours hold theirs, perspective aside.
        change = np.abs(np.gradient(np.log(gap[one, other] + 1e-30)))
        run &= change < STEADY[scaled]
        run &= run.sum() >= STATIONS // 5
    nearest = np.where(side_by_side & (lie.agreement > 0), gap, np.inf).min(axis=1)
    oncoming = np.where(side_by_side & (lie.agreement < 0), gap, np.inf).min(axis=1)
    known = np.isfinite(nearest)
    widths = alone.copy()
    for one in range(len(bundles)):
        if known[one].any():
            widths[one] = np.interp(np.arange(STATIONS), np.flatnonzero(known[one]), nearest[one, known[one]])
        elif known.any() and scaled:
            widths[one] = np.median(nearest[known])
        elif not scaled and np.isfinite(oncoming[one]).any():  # an undivided road's two lanes adjoin
            widths[one] = np.clip(
                oncoming[one].min(),
                alone[one],
                MOST_SIGMAS * np.maximum(spread[one], alone[one] / MOST_SIGMAS),
            )
    widths = np.minimum(widths, np.where(known.any(axis=1, keepdims=True), np.inf, oncoming))
    widths = np.maximum(widths, 0 if scaled else LEAST_SIGMAS * spread)
    widths = scipy.ndimage.median_filter(widths, (1, 9), mode="nearest")
    return scipy.ndimage.gaussian_filter1d(
        widths, 8 if scaled else 2, axis=1, mode="nearest"
    )  # on the ground, lanes are even
