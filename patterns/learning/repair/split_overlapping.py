"""Part two lanes whose traffic overlaps, where other movements show that they are two."""

import numpy as np

from patterns.ground.homography import Ground
from patterns.learning.bundle import Bundle, fit_bundle, offsets_from
from patterns.road.beside import STATIONS, beside
from tracepoints.tracks import Floats

#: A bundle this much wider than those running inside it holds more than one lane.
TOO_WIDE = 1.3
#: Those inside it are lanes of their own when this many of their standard deviations apart.
APART_SIGMAS = 2.8
#: Spreads mean little with fewer paths than this.
LEAST_PATHS = 20


def split_straddlers(bundles: list[Bundle], paths: Floats, ground: Ground) -> list[Bundle]:
    """Halve each wide bundle that, for a stretch, has a narrower one running in each of its halves."""
    if len(bundles) < 3:
        return bundles
    lines = np.array([bundle.line for bundle in bundles])
    lie = beside(lines, lines)
    solid = np.array([len(bundle) >= LEAST_PATHS for bundle in bundles])[:, None]
    result = []
    for one, bundle in enumerate(bundles):
        gap = lie.gap[one]
        theirs = np.array(
            [np.interp(lie.index[one, i], range(STATIONS), b.spread) for i, b in enumerate(bundles)]
        )
        inside = solid & lie.overlap[one] & (lie.agreement[one] > 0.98) & (np.abs(gap) < 2 * bundle.spread)
        inside &= TOO_WIDE * np.median(theirs, axis=1, keepdims=True) < np.median(bundle.spread)
        clear = np.abs(gap) > APART_SIGMAS / 4 * theirs
        both_sides = (inside & clear & (gap > 0)).any(axis=0) & (inside & clear & (gap < 0)).any(axis=0)
        width = np.where(inside, gap, 0).max(axis=0) - np.where(inside, gap, 0).min(axis=0)
        two = both_sides & (width > APART_SIGMAS * np.where(inside, theirs, 0).max(axis=0))
        if len(bundle) < 2 * LEAST_PATHS or two.sum() < STATIONS // 8:
            result.append(bundle)
            continue
        side = np.nansum(offsets_from(bundle.line, paths[bundle.members]), axis=1) > 0
        result += [fit_bundle(paths, bundle.members[half], bundle.line, ground) for half in (side, ~side)]
    return result
