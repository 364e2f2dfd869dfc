"""Vehicles by their headlights. At night the beams join a whole queue into one patch of foreground."""

import cv2
import numpy as np

from tracepoints.tracks import Bools, Floats
from vision.boxes import areas, share_inside
from vision.detections import Detections
from vision.pictures import Picture, grey

#: Lamps are looked for where the background's median grey level is below this.
DARK_LEVEL = 100
#: A lamp is at least this bright, this much brighter than the background, and this much than its halo.
LAMP_LEVEL, ABOVE_BACKGROUND, ABOVE_HALO = 190, 50, 35
#: Its core is no wider than this.
WIDEST_LAMP_PX = 9
#: A pair is this many lamp widths apart, level to within this slope, and alike in area to within this factor.
NEAREST, FURTHEST, STEEPEST, UNLIKE = 1.3, 6.0, 0.25, 3.0
#: A vehicle's left, top, right and bottom, from the middle of its pair, in distances between its lamps.
BODY = np.array([-0.85, -0.9, 0.85, 0.45])
#: A patch this many times the area of a vehicle in it is glare, or several vehicles.
GLARE_FACTOR = 3.0
#: So is a detection below this score that is this many times the area: more than any lorry's front.
SURE_SCORE, LORRY_FACTOR = 0.5, 10.0


def without_glare(
    found: Detections, patches: Floats, picture: Picture, background: Picture
) -> tuple[Detections, Floats]:
    """Drop the detections and (n, 4) patches that are mostly glare, and add a patch for each vehicle in it."""
    if not len(patches) or np.median(background[::8, ::8, 1]) >= DARK_LEVEL:
        return found, patches
    vehicles = _pairs(_lamps(grey(picture), grey(background)))
    lost = _dwarfed(vehicles, patches, GLARE_FACTOR)
    real = (found.scores >= SURE_SCORE) | ~_dwarfed(vehicles, found.boxes, LORRY_FACTOR).any(axis=0)
    return found[real], np.r_[patches[~lost.any(axis=0)], vehicles[lost.any(axis=1)]]


def _dwarfed(vehicles: Floats, boxes: Floats, factor: float) -> Bools:
    """(vehicles, boxes) whether the box holds the vehicle and is that many times its area."""
    return (share_inside(vehicles, boxes) > 0.5) & (areas(boxes) > factor * areas(vehicles)[:, None])


def _lamps(picture: Picture, background: Picture) -> Floats:
    """(n, 3) x, y and area."""
    peaks = cv2.morphologyEx(picture, cv2.MORPH_TOPHAT, np.ones((WIDEST_LAMP_PX, WIDEST_LAMP_PX), np.uint8))
    lit = (
        (picture > LAMP_LEVEL) & (peaks > ABOVE_HALO) & (cv2.subtract(picture, background) > ABOVE_BACKGROUND)
    )
    outlines = cv2.findContours(lit.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    left, top, width, height = np.array([cv2.boundingRect(each) for each in outlines]).reshape(-1, 4).T
    round_enough = (np.maximum(width, height) <= 2 * np.minimum(width, height)) & (width * height > 1)
    return np.column_stack([left + width / 2, top + height / 2, width * height])[round_enough]


def _pairs(lamps: Floats) -> Floats:
    """(n, 4) a box for each pair, the closest and most level first."""
    x, y, area = lamps.T
    across, slope = x - x[:, None], np.abs(y - y[:, None]) / np.maximum(x - x[:, None], 1)
    spacing = across / np.sqrt((area + area[:, None]) / 2)
    alike = np.maximum(area / area[:, None], area[:, None] / area) < UNLIKE
    lefts, rights = np.nonzero((spacing > NEAREST) & (spacing < FURTHEST) & (slope < STEEPEST) & alike)
    boxes, used = [], set[int]()
    for pair in np.argsort((across * (1 + slope / STEEPEST))[lefts, rights], kind="stable"):
        left, right = lefts[pair], rights[pair]
        if not used & {left, right}:
            used |= {left, right}
            boxes.append(np.tile((lamps[left, :2] + lamps[right, :2]) / 2, 2) + BODY * across[left, right])
    return np.array(boxes).reshape(-1, 4)
