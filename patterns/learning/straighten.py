"""Straighten a centre line that starts or ends in the next lane only because most of its vehicles do."""

import numpy as np

from patterns.learning.bundle import MOST_PATHS, Bundle, bundle_along, offsets_from
from patterns.road.beside import STATIONS, beside
from tracepoints.polyline import normals
from tracepoints.tracks import Floats

#: Two lines are side by side over at least this many stations, at a gap between these many lane widths.
ABREAST_STATIONS, GAP_LANES = STATIONS // 8, (0.75, 1.4)
#: The lane goes on beside its neighbour if this share of its traffic drives there. If not, it is a turn pocket.
DRIVEN_SHARE = 0.12


def unhooked(bundles: list[Bundle], widths: Floats, paths: Floats) -> list[Bundle]:
    """`widths` has one figure for each bundle."""
    lines, witnesses = (
        np.array([bundle.line for bundle in bundles]),
        paths[:: len(paths) // (4 * MOST_PATHS) + 1],
    )
    straight = _at_start(_at_start(lines, widths, witnesses)[:, ::-1], widths, witnesses[:, ::-1])[:, ::-1]
    return [
        bundle if (line == bundle.line).all() else bundle_along(line, paths, bundle.members, bundle.reach)
        for bundle, line in zip(bundles, straight, strict=True)
    ]


def _at_start(lines: Floats, widths: Floats, witnesses: Floats) -> Floats:
    lie, result = beside(lines, lines), lines.copy()
    lanes, along = np.abs(lie.gap) / widths[:, None, None], lie.agreement > 0.9
    abreast = lie.overlap & along & (lanes > GAP_LANES[0]) & (lanes < GAP_LANES[1])
    hooked = along[..., 0] & (lanes[..., 0] < GAP_LANES[0] - 0.1) & (lie.index[..., 0] > -STATIONS / 10)
    hooked &= abreast[..., : STATIONS // 2].sum(axis=2) >= ABREAST_STATIONS
    for one, other in zip(*np.nonzero(hooked), strict=True):
        steady = np.flatnonzero(abreast[one, other])[: 2 * ABREAST_STATIONS]
        shift = lie.gap[one, other] - np.median(lie.gap[one, other, steady])
        hook = np.arange(STATIONS) <= steady[0] + 1
        line = lines[one] + (shift * hook)[:, None] * normals(lines[one])
        driving = (np.abs(offsets_from(line, witnesses)) < 0.3 * widths[one]).sum(axis=0)
        if _bend(line) < _bend(result[one]) and driving[:2].max() >= max(
            3, DRIVEN_SHARE * driving[steady].mean()
        ):
            result[one] = line
    return result


def _bend(line: Floats) -> float:
    """Radians turned in all, either way. Of two lines that meet, the one with the hook gets straighter."""
    steps = np.diff(line @ (1, 1j))
    return float(np.abs(np.angle(steps[1:] / steps[:-1])).sum())
