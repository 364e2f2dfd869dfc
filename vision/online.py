"""Frames in, tracepoints out: the one path for files and cameras."""

from collections import deque
from dataclasses import dataclass
from itertools import count, takewhile

import numpy as np

from tracepoints.footprint import footprints
from tracepoints.tracks import Bools, Floats, Ints
from vision.boxes import cut_off, rectangles, shifted
from vision.camera.shake_and_cuts import Changes
from vision.camera.views import View, match_views
from vision.detection.detections import PERSON
from vision.detection.detector import Detector
from vision.detection.schedule import DetectionSchedule
from vision.pictures import Picture, Size, fitted
from vision.shot import SampledFrame, Shot
from vision.tracking.perspective import Perspective
from vision.video.source import Frame

#: Motion is worked out on pictures of this many pixels.
WORKING_PIXELS = 480 * 270
#: Frames nearer together than this add nothing. It gives 10 to 15 a second at the usual rates.
SAMPLE_GAP_S = 0.06
#: Under overload they are this far apart at most, beyond which optical flow loses fast traffic.
STRAINED_SAMPLE_GAP_S = 0.15
#: Tracking trails the newest frame by this much, which keeps several pictures in the network at once.
LAG_S = 1.0
#: A shot's first seconds are held back to make its background.
OPENING_S = 3.0
#: After a longer hole in the footage, nothing can be followed across it.
LONGEST_HOLE_S = 1.5
#: Seconds between comparisons with the reference picture.
CHECK_EVERY_S = 10.0
#: A smaller change of offset, in working pixels, is the comparison's own noise.
OFFSET_NOISE_PX = 0.75


@dataclass(frozen=True, eq=False)
class Tracepoints:
    """Every live track at one instant, in the video's pixels."""

    time: float
    ids: Ints
    boxes: Floats
    """(n, 4) edges in the frame: as detected, or as predicted where `scores` is 0."""
    scores: Floats
    steady_boxes: Floats
    """(n, 4) the filter's own boxes, which do not jitter with each detection."""
    flow: Floats
    """(n, 2) velocities as optical flow last measured them, or NaN."""
    classes: Ints
    """(n,) the vote so far, as indices into CLASSES."""
    confirmed: Bools
    """The others may yet prove to be nothing."""
    cut_off: Bools
    """(n, 4) which edges are the frame's own. The `xy` of such a box is not to be trusted."""
    offset: Floats
    """(dx, dy) from the reference picture to this frame."""
    shot: int
    """Counts hard cuts. No track outlives its shot."""
    view_changed: bool
    """The camera no longer shows the reference's view, so no rule should be applied."""
    plane: Floats
    """The road's perspective, as far as it has been learned."""

    @property
    def xy(self) -> Floats:
        """(n, 2) where each meets the road, in the reference's place."""
        return footprints(rectangles(self.steady_boxes)) - self.offset


class OnlineTracker:
    """One camera's tracker. Results depend on the frames and settings, never on how fast frames come.

    Use each from one thread at a time. Any number of them, in any threads, can share one Detector.
    """

    def __init__(
        self, size: Size, detector: Detector, view: View | None = None, lag_s: float = LAG_S
    ) -> None:
        self.slowdown = 1.0
        """Raise it under overload, at any time: at 2, there are half as many detection passes."""
        self.passes = 0
        """The detection passes so far, from which a caller can report the rate."""
        self._size = fitted(size, WORKING_PIXELS)
        self._to_video = np.divide(size, self._size)
        self._lag_s = lag_s
        road_mask = view.road_mask if view else None
        self._schedule = DetectionSchedule(detector.network, self._size, road_mask)
        self._reference = view.picture if view else None
        self._changes = Changes()
        self._pending: deque[SampledFrame] = deque()
        self._sampled_s = self._checked_s = -np.inf
        self._perspective = Perspective(self._size)
        self._ids = count(1)
        self._shots = 0
        self._offset: Floats = np.zeros(2)
        self._view_changed = False

    def push(self, frame: Frame) -> list[Tracepoints]:
        """Take the next frame, and return the instants that are now settled."""
        if frame.time < self._sampled_s + min(SAMPLE_GAP_S * self.slowdown, STRAINED_SAMPLE_GAP_S):
            return []
        grey = frame.brightness(self._size)
        if seen := self._changes.see(grey, frame.time):
            self._pending.append(self._sample(frame, grey, *seen))
        return self._settle(frame.time)

    def finish(self) -> list[Tracepoints]:
        """Return the instants still held back."""
        return self._settle(np.inf)

    def _sample(self, frame: Frame, grey: Picture, cut: bool, changed: Picture) -> SampledFrame:
        first = cut or frame.time > self._sampled_s + LONGEST_HOLE_S
        self._sampled_s = frame.time
        if first:
            self._schedule.reset()
        self._schedule.notice(changed)
        detection_pass = self._schedule.detection_pass(frame.time, frame.bgr, self.slowdown)
        self.passes += detection_pass is not None
        return SampledFrame(frame.time, grey, first, bool(changed.any()), detection_pass)

    def _settle(self, now_s: float) -> list[Tracepoints]:
        settled, pending = [], self._pending
        while pending and now_s >= pending[0].time + (OPENING_S if pending[0].first_of_shot else self._lag_s):
            sample = pending.popleft()
            if sample.first_of_shot:
                rest = takewhile(lambda later: not later.first_of_shot, pending)
                self._shot = Shot([sample, *rest], self._ids, self._perspective)
                self._shots, self._checked_s = self._shots + 1, -np.inf
            if measured := self._shot.step(sample):
                self._check_view(sample.time)
                self._direct_schedule(sample)
                settled.append(self._tracepoints(sample.time, *measured))
        return settled

    def _check_view(self, time: float) -> None:
        if time < self._checked_s + CHECK_EVERY_S:
            return
        self._checked_s, background = time, self._shot.background.picture
        if self._reference is None:
            self._reference = background
        match = match_views(self._reference, background)
        if match.verdict != "unknown":
            self._view_changed = match.verdict == "different"
        if match.verdict == "same" and np.abs(match.shift - self._offset).max() > OFFSET_NOISE_PX:
            self._offset = match.shift

    def _direct_schedule(self, sample: SampledFrame) -> None:
        if sample.detection_pass:
            tracker = self._shot.tracker
            driven = tracker.tracks["travelled"] & (tracker.classes != PERSON)
            self._schedule.learn(
                sample.detection_pass,
                sample.time,
                tracker.boxes[driven],
                np.hypot(*tracker.velocities[driven].T),
                tracker.missed,
            )

    def _tracepoints(self, time: float, boxes: Floats, scores: Floats) -> Tracepoints:
        tracker, shake = self._shot.tracker, self._shot.shake
        boxes = shifted(boxes, shake)
        return Tracepoints(
            time,
            tracker.tracks["id"].copy(),
            boxes * np.tile(self._to_video, 2),
            scores,
            shifted(tracker.boxes, shake) * np.tile(self._to_video, 2),
            tracker.tracks["flow"] * self._to_video,
            tracker.classes,
            tracker.tracks["confirmed"].copy(),
            cut_off(boxes, np.array([0, 0, *self._size])),
            (self._offset + shake) * self._to_video,
            self._shots,
            self._view_changed,
            self._perspective.plane / np.r_[self._to_video, 1],
        )
