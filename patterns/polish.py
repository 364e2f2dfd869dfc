"""Refit centre lines to finer paths. Clustering sees 32 points a track, few of them where the road is far."""

from dataclasses import replace

import numpy as np

from patterns.assign import KEEP_LANES
from patterns.bundle import MOST_PATHS, Bundle, fit_bundle, offsets_from
from patterns.ground import Ground
from patterns.widths import lane_widths
from tracepoints.paths import paths_of
from tracepoints.tracks import Floats, Tracks

FINE_POINTS = 96


def polished(bundles: list[Bundle], tracks: Tracks, ground: Ground) -> list[Bundle]:
    """`tracks` are those that the bundles' members count among."""
    if not bundles:
        return []
    paths = paths_of(replace(tracks, xy=ground.of(tracks.xy)), FINE_POINTS).xy
    reaches = KEEP_LANES * np.median(lane_widths(bundles, ground.scaled), axis=1)
    return [
        fit_bundle(paths, bundle.members, _seed(bundle, paths, reach), ground, 1.5 * reach, fine=True)
        for bundle, reach in zip(bundles, reaches, strict=True)
    ]


def _seed(bundle: Bundle, paths: Floats, reach: float) -> Floats:
    """The member that keeps nearest to the line over the most of it. Unlike a fitted line, it has no kink."""
    members = paths[bundle.members[:MOST_PATHS]]
    away = np.fmin(np.abs(offsets_from(bundle.line, members)), reach)
    return members[away.mean(axis=1).argmin()]
