"""Where a boxed road user meets the road."""

import numpy as np

from tracepoints.tracks import Bools, Floats, Tracks

#: The middle of the footprint is about this share of the box's shorter side above its bottom edge.
LIFT = 0.25
#: An edge this near the picture's, in pixels, is cut off by it.
BORDER_PX = 2.0
#: A heading is measured over the length of a box, or over no less than this share of it.
SHORTEST_BASELINE = 0.25


def footprints(boxes: Floats) -> Floats:
    """(n, 2) ground points of whole (left, top, width, height) boxes."""
    left, top, width, height = boxes.astype(np.float64).T
    return np.column_stack((left + width / 2, top + height - LIFT * np.minimum(width, height)))


def cut_edges(tracks: Tracks) -> Bools:
    """(n, 4) whether each box's left, top, right and bottom edge is the picture's own."""
    assert tracks.box is not None
    edges = np.column_stack((tracks.box[:, :2], tracks.box[:, :2] + tracks.box[:, 2:]))
    if tracks.frame_size:
        return np.abs(edges - (0, 0, *tracks.frame_size)) <= BORDER_PX
    # With no size given, the picture ends where boxes pile up against the outermost edge.
    outermost = np.r_[edges[:, :2].min(axis=0), edges[:, 2:].max(axis=0)]
    touching = np.abs(edges - outermost) <= BORDER_PX
    opposite_moves = [np.ptp(edges[touching[:, side], (side + 2) % 4]) > 4 * BORDER_PX for side in range(4)]
    return touching & opposite_moves


def ground_points(tracks: Tracks) -> Floats:
    """(n, 2) ground points from boxes. While the picture's edge cuts a box, its point runs straight on."""
    assert tracks.box is not None
    xy, cut = footprints(tracks.box), np.any(cut_edges(tracks), axis=1)
    for start, stop in zip(tracks.offsets[:-1], tracks.offsets[1:], strict=True):
        whole = start + np.flatnonzero(~cut[start:stop])
        if len(whole) > 1:
            size = tracks.box[whole, 2:].min(axis=1)
            _run_on(xy, whole, np.arange(whole[-1] + 1, stop), size[-1])
            _run_on(xy, whole[::-1], np.arange(start, whole[0]), size[0])
    return xy


def _run_on(xy: Floats, whole: np.ndarray, cut: np.ndarray, baseline: float) -> None:
    """Move the `cut` rows onto the line along which the `whole` rows were last heading."""
    if not (len(cut) and baseline > 0):
        return
    last = xy[whole[-1]]
    away = np.hypot(*(xy[whole] - last).T)
    behind = np.flatnonzero(away >= np.clip(away.max(), SHORTEST_BASELINE * baseline, baseline))
    if len(behind):
        heading = last - xy[whole[behind[-1]]]
        heading /= np.hypot(*heading)
        xy[cut] = last + np.maximum((xy[cut] - last) @ heading, 0)[:, None] * heading
