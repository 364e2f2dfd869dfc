"""Drop the thin patterns that are only a busy lane's odd vehicles: tall ones, and pieces of broken tracks."""

from itertools import compress

import numpy as np

from patterns.beside import beside
from patterns.bundle import Bundle
from patterns.widths import lane_widths

#: A shadow has under this share of its lane's traffic.
THIN_SHARE = 0.25
#: It lies within this many of the lane's widths, over this share of its own length.
SHADOW_LANES, SHADOW_SHARE = 0.62, 0.8


def without_shadows(bundles: list[Bundle], scaled: bool) -> list[Bundle]:
    if len(bundles) < 2:
        return bundles
    sizes, lines = (
        np.array([len(bundle) for bundle in bundles]),
        np.array([bundle.line for bundle in bundles]),
    )
    solid = sizes >= THIN_SHARE * np.median(np.repeat(sizes, sizes))
    widths = np.median(lane_widths(list(compress(bundles, solid)), scaled), axis=1)
    lie = beside(lines, lines[solid])
    within = lie.overlap & (lie.agreement > 0.8) & (np.abs(lie.gap) < SHADOW_LANES * widths[:, None])
    follows = (within.mean(axis=2) > SHADOW_SHARE) & (sizes[:, None] < THIN_SHARE * sizes[solid])
    return list(compress(bundles, ~np.any(follows, axis=1)))
