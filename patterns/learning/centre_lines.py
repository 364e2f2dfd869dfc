"""Refit centre lines to finer paths. Clustering sees 32 points a track, few of them where the road is far."""

import numpy as np

from patterns.ground.homography import Ground
from patterns.learning.bundle import END_PATHS, MOST_PATHS, Bundle, bundle_along, fit_bundle, offsets_from
from patterns.learning.spectral import path_distances
from patterns.learning.widths import lane_widths
from patterns.matching.assign import KEEP_LANES
from patterns.road.beside import STATIONS
from tracepoints.polyline import interpolate
from tracepoints.tracks import Floats

FINE_POINTS = 96
#: With fewer paths, their jitter would show in a finer line.
LEAST_PATHS = 12
#: A line ends where less than this share of its paths follow it.
FOLLOWED_SHARE = 0.04
#: A straight line that bends by this many radians within this many stations of its end has a hook.
HOOK_ANGLE, HOOK = 0.3, 3


def refitted(bundles: list[Bundle], paths: Floats, ground: Ground) -> list[Bundle]:
    """`paths` have `FINE_POINTS` points."""
    widths = np.median(lane_widths(bundles, ground.scaled), axis=1)
    fitted = [
        fit_bundle(paths, bundle.members, _seed(bundle, paths, reach), ground, 1.5 * reach, fine=True)
        if len(bundle) >= LEAST_PATHS
        else bundle
        for bundle, reach in zip(bundles, KEEP_LANES * widths, strict=True)
    ]
    return [_trimmed(bundle, paths) for bundle in fitted]


def _trimmed(bundle: Bundle, paths: Floats) -> Bundle:
    """Without the ends of its line that next to none of its paths follow, or that slide along the picture's edge."""
    following = (~np.isnan(bundle.offsets)).sum(axis=0)
    steps = np.diff(bundle.line, axis=0) @ (1, 1j)
    sliding = np.zeros(STATIONS, bool)
    for end, inward in (
        (slice(None, HOOK), slice(HOOK, 2 * HOOK)),
        (slice(-HOOK, None), slice(-2 * HOOK, -HOOK)),
    ):
        if np.abs(np.angle(steps[inward] / steps[inward].sum())).max() < HOOK_ANGLE / 3:
            sliding[end] = np.abs(np.angle(steps[end] / steps[inward].sum())) > HOOK_ANGLE
    stations = np.flatnonzero((following >= max(2, FOLLOWED_SHARE * following.max())) & ~sliding)
    if len(stations) < 2 or np.ptp(stations) >= STATIONS - 2:
        return bundle
    line = interpolate(bundle.line, np.linspace(stations[0], stations[-1], STATIONS))
    return bundle_along(line, paths, bundle.members, bundle.reach)


def _seed(bundle: Bundle, paths: Floats, reach: float) -> Floats:
    """The most typical of the longest members that keep near the line. Unlike a fitted line, it has no kink."""
    members = paths[bundle.members[:MOST_PATHS]]
    away = np.fmin(np.abs(offsets_from(bundle.line, members)), reach).mean(axis=1)
    near = members[away <= np.quantile(away, 0.7)]
    lengths = np.linalg.norm(np.diff(near[:, ::8], axis=1), axis=2).sum(axis=1)
    longest = near[np.argsort(lengths)[-END_PATHS:]]
    return longest[np.median(path_distances(longest[:, ::3]), axis=1).argmin()]
