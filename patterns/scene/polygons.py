"""Whether points lie in a scene's zones."""

import numpy as np

from patterns.scene.model import Scene, ZoneKind
from tracepoints.kernel_cache import njit
from tracepoints.tracks import Bools, Floats


def in_zones(scene: Scene, kind: ZoneKind, xy: Floats) -> Bools:
    """(n,) whether each of (n, 2) points is in any zone of that kind."""
    inside = np.zeros(len(xy), bool)
    for zone in scene.zones:
        if zone.kind == kind:
            inside |= in_polygon(np.array(zone.polygon), xy)
    return inside


def in_polygon(polygon: Floats, xy: Floats) -> Bools:
    """(n,) by the even-odd rule."""
    return _in_polygon(np.ascontiguousarray(polygon, np.float64), np.ascontiguousarray(xy, np.float64))


@njit(cache=True)
def _in_polygon(polygon: Floats, xy: Floats) -> Bools:
    inside = np.zeros(len(xy), np.bool_)
    for corner in range(len(polygon)):
        (x0, y0), (x1, y1) = polygon[corner - 1], polygon[corner]
        for i in range(len(xy)):
            if (y0 > xy[i, 1]) != (y1 > xy[i, 1]) and xy[i, 0] < x0 + (xy[i, 1] - y0) / (y1 - y0) * (x1 - x0):
                inside[i] = not inside[i]
    return inside
