"""Refit centre lines to finer paths. Clustering sees 32 points a track, few of them where the road is far."""

from dataclasses import replace

import numpy as np

from patterns.assign import KEEP_LANES
from patterns.bundle import MOST_PATHS, STATIONS, Bundle, bundle_along, fit_bundle, offsets_from
from patterns.ground import Ground
from patterns.unhook import unhooked
from patterns.widths import lane_widths
from tracepoints.paths import paths_of
from tracepoints.polyline import interpolate
from tracepoints.tracks import Floats, Tracks

FINE_POINTS = 96
#: With fewer paths, their jitter would show in a finer line.
LEAST_PATHS = 12
#: A line ends where less than this share of its paths follow it.
FOLLOWED_SHARE = 0.12


def polished(bundles: list[Bundle], tracks: Tracks, ground: Ground) -> list[Bundle]:
    """`tracks` are those that the bundles' members count among."""
    if not bundles:
        return []
    paths = paths_of(replace(tracks, xy=ground.of(tracks.xy)), FINE_POINTS).xy
    widths = np.median(lane_widths(bundles, ground.scaled), axis=1)
    refitted = [
        fit_bundle(paths, bundle.members, _seed(bundle, paths, reach), ground, 1.5 * reach, fine=True)
        if len(bundle) >= LEAST_PATHS
        else bundle
        for bundle, reach in zip(bundles, KEEP_LANES * widths, strict=True)
    ]
    return unhooked([_trimmed(bundle, paths) for bundle in refitted], widths, paths)


def _trimmed(bundle: Bundle, paths: Floats) -> Bundle:
    """Without the ends of its line that next to none of its paths follow."""
    following = (~np.isnan(bundle.offsets)).sum(axis=0)
    stations = np.flatnonzero(following >= max(2, FOLLOWED_SHARE * following.max()))
    if len(stations) < 2 or np.ptp(stations) >= STATIONS - 2:
        return bundle
    line = interpolate(bundle.line, np.linspace(stations[0], stations[-1], STATIONS))
    return bundle_along(line, paths, bundle.members, bundle.reach)


def _seed(bundle: Bundle, paths: Floats, reach: float) -> Floats:
    """The member that keeps nearest to the line over the most of it. Unlike a fitted line, it has no kink."""
    members = paths[bundle.members[:MOST_PATHS]]
    away = np.fmin(np.abs(offsets_from(bundle.line, members)), reach)
    return members[away.mean(axis=1).argmin()]
