"""Vehicles that stop where the networks cannot see them, such as far away or in shade.

A lost vehicle has stopped if something small then appears on its way, and stays. That is followed as a faint detection.
"""

from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from tracepoints.tracks import Floats
from vision.boxes import centres, cut_off, extents, grown, intersections, iou, pixels_in, sizes, within
from vision.camera.shake_and_cuts import gain
from vision.detection.detections import PERSON
from vision.pictures import Picture, size_of
from vision.tracking import kalman
from vision.tracking import motion_model as model
from vision.tracking.lifecycle import STANDING_S, Records, voted_classes
from vision.tracking.perspective import nearness

#: A vehicle is looked for this long, and as far on as it would get in the second figure at its last speed.
SEARCH_S, BRAKING_S = 12.0, 4.0
#: It may stop this many of its sizes to the side of its way.
ASIDE_SIZES = 1.0
#: What stays is the same in this many background samples running, and this many grey levels from the empty road.
STILL_SAMPLES, FOREGROUND_LEVELS = 3, 16
#: It covers at least this share of the vehicle's box, and the road around it has under this share as much of it.
LEAST_COVER, AROUND_SHARE = 0.08, 0.25
#: A vehicle gives the road this many times the contrast. The place that a parked one has left loses it.
MORE_CONTRAST = 1.2
#: A place that already spans this many grey levels is a caption, whose digits also change and then stay.
CAPTION_LEVELS = 128
#: A smaller box, in pixels across, shows too little to be told from the far traffic.
LEAST_SIZE_PX = 6
#: It is still there while its picture has this correlation, and no other vehicle drives through with this overlap.
LEAST_LIKENESS, TAKEN_IOU = 0.9, 0.6


@dataclass(frozen=True, eq=False)
class _Lost:
    track: Records
    """Its last record, as an array of one."""
    time: float
    empty: Picture
    """The road when it was lost."""


@dataclass(eq=False)
class _Standing:
    track: Records
    box: Floats
    vehicle: Picture
    empty: Picture
    seen_s: float


class LostVehicles:
    """Works on grey, stabilised pictures."""

    def __init__(self) -> None:
        self._lost: list[_Lost] = []
        self._standing: list[_Standing] = []
        self._samples: deque[Picture] = deque(maxlen=STILL_SAMPLES)

    def add(self, ended: Records, time: float, empty: Picture) -> None:
        """Look out for those of the tracks that ended amid the picture, after driving there."""
        inside = ~cut_off(ended["belief"][..., kalman.POSITION], np.r_[0, 0, size_of(empty)]).any(axis=1)
        inside &= ~np.isin(ended["id"], [place.track["id"] for place in self._standing])
        for one in np.flatnonzero(inside & ended["travelled"] & (voted_classes(ended) != PERSON)):
            self._lost.append(_Lost(ended[one : one + 1], time, empty))

    def search(self, sample: Picture, time: float, tracked: Floats, plane: Floats) -> None:
        """Take a picture every second or so, with the boxes of the live tracks."""
        self._samples.append(sample)
        self._lost = [lost for lost in self._lost if time < lost.time + SEARCH_S]
        for lost in self._lost[::-1] if len(self._samples) == STILL_SAMPLES else ():
            taken = np.vstack([tracked, *(place.box for place in self._standing)])
            empty = cv2.convertScaleAbs(lost.empty, alpha=gain(sample, lost.empty))
            if (box := self._still_box(lost.track, empty, taken, plane)) is not None:
                self._standing.append(
                    _Standing(lost.track, box, sample[pixels_in(box)], empty[pixels_in(box)], time)
                )
                self._lost.remove(lost)

    def standing(self, picture: Picture, time: float, tracks: Records) -> list[tuple[Records, Floats]]:
        """The last record and the box of each that is still to be seen, more like its vehicle than like the road."""
        for place in list(self._standing):
            others = tracks[tracks["travelled"] & (tracks["id"] != place.track["id"])]
            taken = (iou(place.box[None], others["belief"][..., kalman.POSITION]) > TAKEN_IOU).any()
            patch = picture[pixels_in(place.box)]
            if taken or time > place.seen_s + STANDING_S:
                self._standing.remove(place)
            elif _likeness(patch, place.vehicle) > max(LEAST_LIKENESS, _likeness(patch, place.empty)):
                place.seen_s = time
        return [(place.track, place.box) for place in self._standing if place.seen_s == time]

    def _still_box(self, track: Records, empty: Picture, taken: Floats, plane: Floats) -> Floats | None:
        last, way = track["belief"][0, :, kalman.POSITION], model.velocities(track["belief"])[0] * BRAKING_S
        start, whole = centres(last), np.r_[0, 0, size_of(empty)]
        reach = np.r_[np.minimum(start, start + way), np.maximum(start, start + way)]
        area = within(reach + np.array([-1, -1, 1, 1]) * (ASIDE_SIZES + 2) * sizes(last), whole).round()
        samples = np.array([sample[pixels_in(area)] for sample in self._samples], np.int16)
        foreground = np.abs(samples - empty[pixels_in(area)]).min(axis=0) > FOREGROUND_LEVELS
        still = foreground & (np.ptp(samples, axis=0) < FOREGROUND_LEVELS)
        if not still.any():
            return None
        _, _, patches, middles = cv2.connectedComponentsWithStats(still.view(np.uint8))
        middle = middles[1 + patches[1:, cv2.CC_STAT_AREA].argmax()] + area[:2]
        along = np.clip((middle - start) @ way / (way @ way + 1e-9), 0, 1)
        half = extents(last) / 2 * nearness(np.r_[middle, middle][None], plane) / nearness(last[None], plane)
        box = np.r_[middle - half, middle + half]
        covered = still[pixels_in(box - np.tile(area[:2], 2))].sum()
        around = foreground[pixels_in(grown(box, 1) - np.tile(area[:2], 2))].sum() - covered
        alone = covered >= LEAST_COVER * sizes(box) ** 2 and around < AROUND_SHARE * covered
        aside = np.hypot(*(middle - start - along * way))
        if not alone or sizes(box) < LEAST_SIZE_PX or aside > ASIDE_SIZES * sizes(last):
            return None
        road, now = empty[pixels_in(box)], self._samples[-1][pixels_in(box)]
        appeared = now.std() > MORE_CONTRAST * road.std() and np.ptp(road) < CAPTION_LEVELS
        return box if appeared and not intersections(box[None], taken).any() else None


def _likeness(a: Picture, b: Picture) -> float:
    """The correlation of two patches, which no change of light alters."""
    return float(cv2.matchTemplate(a, b, cv2.TM_CCOEFF_NORMED)[0, 0])
