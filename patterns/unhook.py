"""Straighten a centre line that starts in the next lane only because most of its vehicles do."""

import numpy as np

from patterns.beside import beside
from patterns.bundle import MOST_PATHS, STATIONS, Bundle, bundle_along, offsets_from
from tracepoints.polyline import normals
from tracepoints.tracks import Floats

#: Two lines are side by side over at least this many stations, at a gap between these many lane widths.
ABREAST_STATIONS, GAP_LANES = STATIONS // 8, (0.75, 1.4)
#: The lane goes on beside its neighbour if this share of its traffic drives there. If not, it is a turn pocket.
DRIVEN_SHARE = 0.12


def unhooked(bundles: list[Bundle], widths: Floats, paths: Floats) -> list[Bundle]:
    """`widths` has one figure for each bundle."""
    lines = np.array([bundle.line for bundle in bundles])
    lie, result = beside(lines, lines), list(bundles)
    lanes, along = np.abs(lie.gap) / widths[:, None, None], lie.agreement > 0.9
    abreast = lie.overlap & along & (lanes > GAP_LANES[0]) & (lanes < GAP_LANES[1])
    hooked = along[..., 0] & (lanes[..., 0] < GAP_LANES[0] - 0.1) & (lie.index[..., 0] > -STATIONS / 10)
    hooked &= abreast[..., : STATIONS // 2].sum(axis=2) >= ABREAST_STATIONS
    witnesses = paths[:: len(paths) // (4 * MOST_PATHS) + 1]
    for one, other in zip(*np.nonzero(hooked), strict=True):
        steady = np.flatnonzero(abreast[one, other])[: 2 * ABREAST_STATIONS]
        shift = lie.gap[one, other] - np.median(lie.gap[one, other, steady])
        hook = np.arange(STATIONS) <= steady[0] + 1
        line = lines[one] + (shift * hook)[:, None] * normals(lines[one])
        driving = (np.abs(offsets_from(line, witnesses)) < 0.3 * widths[one]).sum(axis=0)
        if driving[:2].max() >= max(3, DRIVEN_SHARE * driving[steady].mean()):
            result[one] = bundle_along(line, paths, bundles[one].members, bundles[one].reach)
    return result
