"""Part a carriageway that was taken for one lane. With a few tracks a lane, no two lanes alone look apart."""

import numpy as np
import scipy

from patterns.ground.homography import Ground
from patterns.learning.bundle import MOST_PATHS, Bundle, fit_bundle
from patterns.learning.repair.merge import NARROWEST_SHARE
from tracepoints.polyline import arc_lengths
from tracepoints.tracks import Floats, Ints

#: A bundle of at least this many paths is tried as up to this many lanes.
LEAST_PATHS, MOST_LANES = 7, 5
#: Evenly spaced groups are lanes when this many of their standard deviations apart. Cutting up one crowd gives 3.5.
APART_SIGMAS = 4.8
#: Less will do for a bundle that is this many times as wide as the others.
SUSPECT_WIDTH, SUSPECT_SIGMAS = 1.7, 3.6
#: Few paths fall into groups by chance, so they must lie this much further apart, over the paths in a group.
CHANCE_SIGMAS = 2.0


def combed(bundles: list[Bundle], paths: Floats, ground: Ground) -> list[Bundle]:
    """For ground with no scale. A scale says how wide a lane is."""
    spreads, result = np.array([np.median(bundle.spread) for bundle in bundles]), []
    for one, bundle in enumerate(bundles):
        seen = (~np.isnan(bundle.offsets)).any(axis=1)
        if not (LEAST_PATHS <= len(bundle) <= MOST_PATHS and seen.all()):
            result.append(bundle)
            continue
        wide = len(bundles) > 1 and spreads[one] > SUSPECT_WIDTH * np.median(np.delete(spreads, one))
        offsets, narrowest = (
            np.nanmedian(bundle.offsets, axis=1),
            NARROWEST_SHARE * arc_lengths(bundle.line)[-1],
        )
        lanes = _lanes(offsets, narrowest, *((SUSPECT_SIGMAS, 2) if wide else (APART_SIGMAS, 3)))
        groups = [bundle.members[lanes == lane] for lane in np.unique(lanes)]
        result += [fit_bundle(paths, g, bundle.line, ground) for g in groups] if len(groups) > 1 else [bundle]
    return result


def _lanes(offsets: Floats, narrowest: float, needed: float, least: int) -> Ints:
    """A lane number for each offset: of the clearest even spacing, or all the same."""
    tree, best, clearest = (
        scipy.cluster.hierarchy.linkage(offsets[:, None], "ward"),
        np.zeros(len(offsets), int),
        needed,
    )
    for count in range(least, min(MOST_LANES, len(offsets) // 3) + 1):
        lanes = np.unique(scipy.cluster.hierarchy.fcluster(tree, count, "maxclust"), return_inverse=True)[1]
        means = np.bincount(lanes, offsets) / np.bincount(lanes)
        rank = np.argsort(np.argsort(means))[lanes]
        if rank.max() < count - 1:
            break
        spacing, first = np.polyfit(rank, offsets, 1)
        spread = np.sqrt(((offsets - first - spacing * rank) ** 2).sum() / (len(offsets) - 2))
        apart = spacing / (spread + 1e-30) - CHANCE_SIGMAS * count / len(offsets)
        if apart > clearest and spacing > narrowest and (np.bincount(lanes) > 1).sum() >= 2:
            best, clearest = lanes, apart
    return best
