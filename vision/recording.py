"""A whole video file to tracks."""

from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from tracepoints.footprint import ground_points
from tracepoints.tracks import Floats, Tracks
from vision.boxes import extents, rectangles, shifted, within
from vision.camera.views import View
from vision.detection.detections import CLASSES
from vision.detection.detector import Detector
from vision.online import OPENING_S, SAMPLE_GAP_S, OnlineTracker, Tracepoints
from vision.pictures import Picture, Size, fitted, median, resized, translated
from vision.tracking.joining import joined
from vision.tracking.smoothing import ROW, Rows, bridged, finished, track_bounds
from vision.video.source import Frame, VideoFile

#: The clean picture is no larger than this, and is the median of this many frames, or up to twice that.
PICTURE_PIXELS, PICTURE_SAMPLES = 1280 * 720, 8
#: A track is carried on by no more than this beyond its first and last detections.
LONGEST_CARRY_S = 0.4
#: Frames nearer together than this show the same traffic.
PICTURE_GAP_S = 0.4


@dataclass(frozen=True, eq=False)
class TrackedVideo:
    tracks: Tracks
    """Rows at the instants detected. `xy` is in the reference's place; `box` is in the frame's."""
    frame_times: Floats
    """Seconds of every decoded frame."""
    picture: Picture
    """The view without its moving traffic, aligned with `xy`."""
    notices: list[str]
    suspended: list[tuple[float, float]]
    """From when to when the view was not the reference's, or nothing was recorded."""
    offset: tuple[float, float]
    """The usual shift from the reference to this video, in its pixels."""


class _FrameSample:
    """A few frames spread evenly over however many are offered."""

    def __init__(self) -> None:
        self.times: list[float] = []
        self.pictures: list[Picture] = []
        self._gap_s = PICTURE_GAP_S

    def offer(self, frame: Frame) -> None:
        if self.times and frame.time < self.times[-1] + self._gap_s:
            return
        self.times.append(frame.time)
        self.pictures.append(resized(frame.bgr(), fitted(frame.size, PICTURE_PIXELS)))
        if len(self.times) > 2 * PICTURE_SAMPLES:
            self.times, self.pictures, self._gap_s = self.times[::2], self.pictures[::2], 2 * self._gap_s


def first_picture(video: VideoFile) -> Picture:
    """The view in the video's first seconds, without its moving traffic."""
    frames = _FrameSample()
    for frame in takewhile(lambda frame: frame.time < OPENING_S, video.frames(PICTURE_GAP_S)):
        frames.offer(frame)
    return median(frames.pictures)


def track_video(
    video: VideoFile,
    detector: Detector,
    view: View | None = None,
    progress: Callable[[float, int], None] | None = None,
    slowdown: float = 1.0,
) -> TrackedVideo:
    """Track a recording. With no reference picture in `view`, the video's first seconds are the reference.

    `progress` is given the seconds and the frames done. `slowdown` is OnlineTracker's.
    """
    tracker, frames, log = OnlineTracker(video.size, detector, view), _FrameSample(), _Log()
    tracker.slowdown = slowdown
    for frame in video.frames(SAMPLE_GAP_S * min(slowdown, 1)):
        frames.offer(frame)
        log.extend(tracker.push(frame))
        if progress:
            progress(frame.time, len(video.frame_times))
    log.extend(tracker.finish())
    frame_times = np.array(video.frame_times)
    suspended = log.suspended(frame_times[-1])
    notices = [video.shortfall] if video.shortfall else []
    if video.rate_assumed:
        notices.append(
            f"{video.path.name} states no frame rate, so its times assume {video.fps:g} a second; --fps gives it."
        )
    notices += [
        f"{video.path.name} shows another view from {start:.0f} s to {end:.0f} s, so no rule applies there."
        for start, end in suspended
    ]
    if holes := video.holes():
        missing_s = sum(end - start for start, end in holes)
        notices.append(f"{video.path.name} has no frames for {missing_s:,.0f} s, which count as not watched.")
    dx, dy = np.median(log.offsets(np.array(log.times)), axis=0).tolist()
    return TrackedVideo(
        _tracks(log, frame_times, video.size),
        frame_times,
        _clean_picture(frames, log, suspended, video.size),
        notices,
        _merged(suspended + holes),
        (dx, dy),
    )


def _merged(spans: list[tuple[float, float]]) -> list[tuple[float, float]]:
    merged: list[tuple[float, float]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], end)
        else:
            merged.append((start, end))
    return merged


def detected_rows(points: Tracepoints) -> Rows:
    rows = np.zeros(len(points.ids), ROW)
    rows["id"], rows["time"], rows["shot"] = points.ids, points.time, points.shot
    rows["box"], rows["cut_off"] = shifted(points.boxes, -points.offset), points.cut_off
    rows["score"], rows["class"], rows["confirmed"] = points.scores, points.classes, points.confirmed
    rows["flow"], rows["plane"] = points.flow, points.plane
    return rows[points.scores > 0]


class _Log:
    """Tracepoints kept compactly until the recording ends."""

    def __init__(self) -> None:
        self.times, self.shots = array("d"), array("l")
        self._dx, self._dy, self._changed, self._rows = array("d"), array("d"), array("b"), bytearray()
        self._planes: dict[int, Floats] = {}

    def extend(self, instants: Iterable[Tracepoints]) -> None:
        for points in instants:
            self._rows += detected_rows(points).tobytes()
            self._planes[points.shot] = points.plane
            self.times.append(points.time)
            self.shots.append(points.shot)
            self._dx.append(points.offset[0])
            self._dy.append(points.offset[1])
            self._changed.append(points.view_changed)

    def confirmed_rows(self) -> Rows:
        """All the rows of each track that was ever confirmed, by track and time."""
        rows = np.frombuffer(self._rows, ROW)
        rows = rows[np.isin(rows["id"], rows["id"][rows["confirmed"]])]
        known = np.array(list(self._planes.values())).reshape(-1, 3)  # as learned by the end of each shot
        rows["plane"] = known[np.searchsorted(list(self._planes), rows["shot"])]
        return rows[np.argsort(rows["id"], kind="stable")]

    def offsets(self, times: Floats) -> Floats:
        latest = np.maximum(np.searchsorted(self.times, times, side="right") - 1, 0)
        return np.c_[self._dx, self._dy][latest]

    def between_passes(self, times: Floats, side: int, frame_times: Floats) -> Floats:
        """When what was first (side -1) or last (side 1) seen at those detection passes most likely came or went."""
        passes = np.r_[-np.inf, self.times, np.inf]
        reach_s = np.abs(passes[np.searchsorted(passes, times) + side] - times) / 2
        if side < 0:  # a shot opens with a detection pass
            reach_s[np.isin(times, passes[1:-1][np.diff(self.shots, prepend=0) > 0])] = 0
        wanted = times + side * np.minimum(reach_s, LONGEST_CARRY_S)
        return frame_times[np.interp(wanted, frame_times, np.arange(len(frame_times))).round().astype(int)]

    def suspended(self, end_s: float) -> list[tuple[float, float]]:
        edges = np.r_[self.times, end_s][np.flatnonzero(np.diff(self._changed, prepend=0, append=0))]
        return [(start, end) for start, end in edges.reshape(-1, 2).tolist()]


def _tracks(log: _Log, frame_times: Floats, size: Size) -> Tracks:
    rows = joined(log.confirmed_rows())
    before_s, after_s = (
        log.between_passes(rows["time"][ends], side, frame_times)
        for ends, side in zip(track_bounds(rows), (-1, 1), strict=True)
    )
    rows = bridged(finished(rows, before_s, after_s))
    tracks = as_tracks(rows, log.offsets(rows["time"]), size)
    frame_s = float(np.median(np.diff(frame_times))) if len(frame_times) > 1 else None
    return replace(tracks, track_id=tracks.per_point(np.arange(len(tracks.ids)) + 1), frame_s=frame_s)


def as_tracks(rows: Rows, offsets: Floats, size: Size) -> Tracks:
    """Rows sorted by track and time, each with its frame's offset from the reference."""
    frame = np.array([0, 0, *size])
    boxes = np.where(rows["cut_off"], frame, within(shifted(rows["box"], offsets), frame))
    in_view = extents(boxes).min(axis=1) >= 1
    rows, boxes, offsets = rows[in_view], boxes[in_view], offsets[in_view]
    first, last = track_bounds(rows)
    ids = np.repeat(np.arange(len(first)), last - first + 1)
    labels = np.array(CLASSES, object)[rows["class"][last]][ids]
    tracks = Tracks.from_columns(rows["id"], rows["time"], offsets, rectangles(boxes), labels, size)
    return replace(tracks, xy=ground_points(tracks) - offsets)


def _clean_picture(
    frames: _FrameSample, log: _Log, suspended: list[tuple[float, float]], size: Size
) -> Picture:
    offsets = log.offsets(np.array(frames.times)) * len(frames.pictures[0]) / size[1]
    aligned = [
        translated(picture, -offset)
        for time, picture, offset in zip(frames.times, frames.pictures, offsets, strict=True)
        if not any(start <= time <= end for start, end in suspended)
    ]
    return median(aligned or frames.pictures)
