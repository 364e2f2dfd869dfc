"""Drop the thin patterns that are only a busy lane's odd vehicles."""

from itertools import compress

import numpy as np

from patterns.ground.homography import Ground
from patterns.learning.bundle import Bundle
from patterns.learning.repair.prune import is_wrong_way
from patterns.learning.widths import lane_widths
from patterns.road.beside import STATIONS, beside
from patterns.scene.model import TRUSTED_COUNT
from tracepoints.polyline import arc_lengths

#: A shadow has under this share of its lane's traffic.
THIN_SHARE = 0.25
#: It lies within this many of the lane's widths, over this share of its own length.
SHADOW_LANES, SHADOW_SHARE = 0.62, 0.8
#: Lines this many widths apart are in one lane, and up to the next figure in lanes of one approach.
SAME_LANES, APPROACH_LANES = 0.4, 2.5
#: A thin pattern under this share of the usual length, in the picture, is made of pieces of tracks.
STUB_SHARE = 0.3
_END = STATIONS // 10


def without_shadows(bundles: list[Bundle], ground: Ground) -> list[Bundle]:
    """Shadows are tall vehicles, pieces of tracks, wrong-way drivers, and those who cut in from the next lane."""
    if len(bundles) < 2:
        return bundles
    sizes, lines = (
        np.array([len(bundle) for bundle in bundles]),
        np.array([bundle.line for bundle in bundles]),
    )
    solid = sizes >= THIN_SHARE * np.median(np.repeat(sizes, sizes))
    widths = lane_widths(list(compress(bundles, solid)), ground.scaled)
    lie = beside(lines, lines[solid])
    near_ends = np.abs(lie.index - STATIONS / 2) < STATIONS / 2 + _END
    lanes = np.abs(lie.gap) / widths[np.arange(len(widths))[:, None], lie.station]
    opposed = lie.overlap & (lie.agreement < -0.9) & (lanes < SHADOW_LANES)
    lanes = np.where(near_ends & (lie.agreement > 0.8), lanes, np.inf)
    turns_off = np.any(lie.agreement[..., [1, -2]] < 0.5, axis=2)
    follows = ((lanes < SHADOW_LANES).mean(axis=2) > SHADOW_SHARE) & ~turns_off

    # No road is marked so that one lane both goes on and empties into its neighbour. A slip road only does that.
    first, last = np.median(lanes[..., :_END], axis=2), np.median(lanes[..., -_END:], axis=2)
    leaves_a_lane = np.any((first < SHADOW_LANES) & (last > SHADOW_LANES), axis=1, keepdims=True)
    cuts_in = leaves_a_lane & (first < APPROACH_LANES) & (last < SAME_LANES)
    outnumbered = sizes[:, None] < THIN_SHARE * sizes[solid]
    lengths = np.array([arc_lengths(ground.to_input(line))[-1] for line in lines])
    stub = (~solid | (sizes < TRUSTED_COUNT)) & (lengths < STUB_SHARE * np.median(lengths[solid]))
    against = (
        np.any(opposed & is_wrong_way(sizes[:, None], sizes[solid])[..., None], axis=1).mean(axis=1)
        > SHADOW_SHARE
    )
    return list(compress(bundles, ~against & ~stub & ~np.any((follows | cuts_in) & outnumbered, axis=1)))
