"""The rate of detection: when a detection pass runs, and when, where and how closely the main detector joins it."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from tracepoints.tracks import Bools, Floats
from vision.boxes import extents, grown, shifted, sizes, within
from vision.camera.shake_and_cuts import change_size
from vision.detection.activity import Activity
from vision.detection.detections import STRIDE, Detections, Network, one_box_each
from vision.pictures import Picture, Size, resized, size_of

#: Seconds between detection passes, for the fastest traffic and for the slowest. Optical flow bridges them.
SHORTEST_GAP_S, LONGEST_GAP_S = 0.24, 0.48
#: With no main detector to pay for, they are this share of that.
ALONE_SHARE = 0.5
#: The main detector is asked this often.
MAIN_GAP_S = 0.9
#: For this long after it has found traffic that the built-in network misses, it is asked at every detection pass.
MISSED_S = 4.0
#: However overloaded the machine, detection passes are no further apart: a vehicle needs several to be confirmed.
STRAINED_GAP_S = 1.0
#: Between those limits, brisk vehicles move this many of their own sizes between detection passes.
SIZES_PER_PASS = 0.8
#: The whole picture is searched this often, in full detail, however empty and wherever the road is.
FULL_FRAME_EVERY_S = 3.0
#: The network's accuracy stops improving at about this size of vehicle, in its own pixels.
AMPLE_SIZE_PX = 36.0
#: The scale serves all but this share of the vehicles, the smallest; it takes this many to know them.
SMALL_SHARE, LEAST_SIZES, REMEMBERED_SIZES = 0.2, 12, 200
#: Enlarging a picture more than this adds only blur. The scale falls to no less than this share of full.
LARGEST_ZOOM, SMALLEST_SCALE = 1.6, 0.5
#: Room around the road for the height of what drives on it, as a share of the picture.
MARGIN = 0.06
#: A new size of input doubles a detection pass's cost and takes 10 MB. So one of this many recent sizes is used if it
#: has no more than this many times the pixels, and bends shapes by no more than this factor.
REMEMBERED_INPUTS, LARGEST_WASTE, LARGEST_STRETCH = 4, 1.3, 1.15


@dataclass(frozen=True, eq=False)
class DetectionPass:
    picture: Picture
    """The frame in colour, at the working size."""
    full_frame: bool
    changes: Picture
    """The changes since the pass before."""
    _answer: Callable[[], Detections] | None

    def result(self) -> Detections | None:
        """Wait for the main detector's detections, in working pixels. None if it was not asked."""
        return self._answer() if self._answer else None


class DetectionSchedule:
    """Decides from the footage alone, never from the clock, so that results do not depend on load."""

    def __init__(self, network: Network | None, size: Size, road_mask: Bools | None) -> None:
        self._network, self._size = network, size
        self._whole = np.array([0.0, 0.0, *size])
        self._activity = Activity(size, change_size(size), road_mask)
        self._last_pass_s = self._named_s = self._missed_s = self._full_frame_s = -np.inf
        self._gap_s = SHORTEST_GAP_S
        self._sizes: deque[float] = deque(maxlen=REMEMBERED_SIZES)
        self._inputs: deque[Size] = deque(maxlen=REMEMBERED_INPUTS)

    def notice(self, changed: Picture) -> None:
        """Something moved there, so the next detection pass covers it, on the road or off."""
        self._activity.notice(changed)

    def reset(self) -> None:
        """After a cut, search the whole picture at once."""
        self._full_frame_s = -np.inf

    def learn(
        self, detection_pass: DetectionPass, time: float, boxes: Floats, speeds: Floats, missed: bool
    ) -> None:
        """Follow the traffic: the boxes of vehicles that have driven, and their speeds in sizes a second.

        `missed` says that the main detector found traffic that the built-in one did not.
        """
        self._missed_s = time if missed else self._missed_s
        self._activity.learn(detection_pass.changes, boxes, time)
        if (
            detection_pass.full_frame
        ):  # a coarser pass misses the small ones, and would talk itself into staying coarse
            self._sizes.extend(sizes(boxes))
        brisk = np.sort(speeds)[len(speeds) * 3 // 4] if len(speeds) else np.inf
        self._gap_s = float(np.clip(SIZES_PER_PASS / max(brisk, 1e-3), SHORTEST_GAP_S, LONGEST_GAP_S))

    def detection_pass(
        self, time: float, bgr: Callable[[], Picture], slowdown: float
    ) -> DetectionPass | None:
        """A detection pass at this frame, if that is worth its cost. The main detector may be set to work on it."""
        gap_s = min(self._gap_s * slowdown * (1 if self._network else ALONE_SHARE), STRAINED_GAP_S)
        if time < self._last_pass_s + gap_s - 0.02 and self._full_frame_s > -np.inf:
            return None
        full_frame = time >= self._full_frame_s + FULL_FRAME_EVERY_S
        busy = self._whole if full_frame else self._activity.wanted()
        if busy is None:
            return None
        self._last_pass_s, self._full_frame_s = time, time if full_frame else self._full_frame_s
        picture, answer = bgr(), None
        due = full_frame or time >= self._named_s + MAIN_GAP_S * slowdown or time < self._missed_s + MISSED_S
        if self._network and due:
            window = within(busy + grown(self._whole, MARGIN) - self._whole, self._whole)
            self._named_s, answer = time, self._ask(self._network, picture, window, full_frame)
        return DetectionPass(resized(picture, self._size), full_frame, self._activity.take(), answer)

    def _familiar(self, wanted: Floats) -> Size:
        """That size of input, or a recent one that is little larger."""
        for size in sorted(self._inputs, key=np.prod):
            zoom = size / wanted
            if (
                zoom.min() >= 1
                and zoom.prod() <= LARGEST_WASTE
                and zoom.max() <= LARGEST_STRETCH * zoom.min()
            ):
                return size
        self._inputs.append((int(wanted[0]), int(wanted[1])))
        return self._inputs[-1]

    def _ask(
        self, network: Network, picture: Picture, window: Floats, full_frame: bool
    ) -> Callable[[], Detections]:
        frame_px = np.tile(size_of(picture) / self._whole[2:], 2)
        scale = min(np.sqrt(network.pixels) / sizes(self._whole), LARGEST_ZOOM * frame_px[0])
        if not full_frame and len(self._sizes) >= LEAST_SIZES:
            ample = AMPLE_SIZE_PX / np.quantile(self._sizes, SMALL_SHARE)
            scale = np.clip(ample, SMALLEST_SCALE * scale, scale)
        # Stretched by a few percent to fit the stride: padding would be paid for and show nothing.
        width, height = self._familiar(np.maximum((extents(window) * scale / STRIDE).round(), 2) * STRIDE)
        left, top, right, bottom = crop = (window * frame_px).round().astype(int)
        part = np.ascontiguousarray(resized(picture[top:bottom, left:right], (width, height)))
        window, answer = crop / frame_px, network.submit(part)

        def in_working_pixels() -> Detections:
            found = one_box_each(answer())
            boxes = shifted(found.boxes * np.tile(extents(window) / (width, height), 2), window[:2])
            return replace(found, boxes=within(boxes, window))

        return in_working_pixels
