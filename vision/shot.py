"""One unbroken shot of a camera: its background, its shake and its tracks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np

from tracepoints.tracks import Bools, Floats
from vision.boxes import grown, shifted
from vision.camera.background import Background
from vision.camera.optical_flow import box_moves
from vision.camera.shake_and_cuts import STEADY_PX, ShakeReference
from vision.detection.detections import FAINTEST_SCORE, VEHICLE, Detections, without_false_people
from vision.detection.fusion import fuse
from vision.detection.networks import builtin
from vision.detection.schedule import DetectionPass
from vision.pictures import Picture, grey, size_of, translated
from vision.tracking.lost_vehicles import LostVehicles
from vision.tracking.perspective import Perspective
from vision.tracking.size_filter import without_oversized
from vision.tracking.tracker import Flow, Tracker

#: The margin kept out of the background around a vehicle, for its shadow, as a share of its box.
SHADOW_MARGIN = 0.2
#: A camera that has stood still for this long is checked for shake only at detection passes.
CALM_AFTER_S = 1.5


@dataclass(frozen=True, eq=False)
class SampledFrame:
    """A frame that is used, at the working size."""

    time: float
    grey: Picture
    first_of_shot: bool
    changed: bool
    detection_pass: DetectionPass | None
    """None on the sampled frames where optical flow alone moves the tracks."""


class Shot:
    """Works in stabilised pixels: those of the shot's first picture, whatever the camera's shake."""

    def __init__(self, opening: Sequence[SampledFrame], ids: Iterator[int], perspective: Perspective) -> None:
        """`opening` is its first few seconds, so that it starts with a background free of traffic."""
        self._last, self._perspective = opening[0], perspective
        self._frame = np.array([0.0, 0.0, *size_of(self._last.grey)])
        self.shake: Floats = np.zeros(2)
        self._shaken_s = self._last.time
        shake: Floats = self.shake
        reference, pictures = ShakeReference(self._last.grey), []
        for before, sample in pairwise([self._last, *opening]):
            shake = reference.shake(sample.grey, before.grey, shake, np.zeros((0, 4)))
            if sample.detection_pass is not None:
                pictures.append(translated(sample.detection_pass.picture, -shake))
        self.background = Background(pictures, opening[-1].time)
        self._reference = ShakeReference(grey(self.background.picture))
        self._lost, self._sampled = LostVehicles(), False
        self.tracker = Tracker(self._frame, ids, self._last.time, perspective)

    def step(self, sample: SampledFrame) -> tuple[Floats, Floats] | None:
        """Advance to the sampled frame. Where it has a detection pass, return each track's measured box and score."""
        if sample.detection_pass is None and not sample.changed:
            return None
        last, last_shake, self._last = self._last, self.shake, sample
        if sample.detection_pass is not None or sample.time < self._shaken_s + CALM_AFTER_S:
            traffic = shifted(grown(self.tracker.boxes, SHADOW_MARGIN), last_shake)
            self.shake = self._reference.shake(sample.grey, last.grey, last_shake, traffic)
            if np.abs(self.shake - last_shake).max() > STEADY_PX:
                self._shaken_s = sample.time
        self.tracker.follow(
            sample.time, _flow(last, last_shake, sample, self.shake), shifted(self._frame, -self.shake)
        )
        if sample.detection_pass is None:
            return None
        picture = translated(sample.detection_pass.picture, -self.shake)
        motion = cv2.absdiff(translated(sample.grey, -self.shake), translated(last.grey, -last_shake))
        own = self._plausible(builtin.detect(picture, self.background.exposed_like(picture), motion))
        own = self._with_standing(own, picture, sample.time)
        if (named := sample.detection_pass.result()) is not None:
            named = self._plausible(replace(named, boxes=shifted(named.boxes, -self.shake)))
        measured = self.tracker.observe(fuse(own, named), _flow(sample, self.shake, last, last_shake))
        driven = self.tracker.boxes[self.tracker.tracks["travelled"]]
        if len(self.tracker.ended):
            self._lost.add(self.tracker.ended, sample.time, grey(self.background.picture))
        self._sampled = self.background.learn(picture, sample.time, grown(driven, SHADOW_MARGIN))
        if self._sampled:
            self._reference = ShakeReference(grey(self.background.picture))
        return measured

    def _with_standing(self, own: Detections, picture: Picture, time: float) -> Detections:
        """The built-in network's detections, and the standing vehicles that it cannot see."""
        picture, tracker = grey(picture), self.tracker
        if self._sampled:
            self._lost.search(picture, time, tracker.boxes, self._perspective.plane)
        for track, box in self._lost.standing(picture, time, tracker.tracks):
            tracker.hold(track, box)
            own = Detections(
                np.vstack([own.boxes, box]), np.r_[own.scores, FAINTEST_SCORE], np.r_[own.classes, VEHICLE]
            )
        return own

    def _plausible(self, found: Detections) -> Detections:
        return without_oversized(without_false_people(found, self._frame[2]), self._perspective)


def _flow(start: SampledFrame, start_shake: Floats, end: SampledFrame, end_shake: Floats) -> Flow:
    """Velocities of stabilised boxes in `start`, from where they are in `end`, which may be the earlier."""
    step_s, camera_move = end.time - start.time, end_shake - start_shake

    def velocities(boxes: Floats, guess: Floats) -> tuple[Floats, Bools]:
        if not step_s or not len(boxes):
            return guess, np.zeros(len(boxes), bool)
        moves, sure = box_moves(
            start.grey, end.grey, shifted(boxes, start_shake), guess * step_s, camera_move
        )
        return moves / step_s, sure

    return velocities
