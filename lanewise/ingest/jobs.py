"""Tracking one file: the unit of work that is resumed, and that a cluster spreads."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from lanewise.footage import Footage, Source
from lanewise.ingest.parts import Part
from lanewise.progress import Progress
from vision import Detector, TrackedVideo, View, track_video
from vision.video.overlap import OverlappingVideo
from vision.video.part import VideoPart


@dataclass(frozen=True, eq=False)
class Job:
    """All that a file's tracks depend on, but the detector."""

    parts: list[Part]
    """The one to track, and the one that it may run on into."""
    view: View | None


class JobRunner:
    """Does jobs: here one at a time, each when its result is asked for."""

    def __init__(self, detector: Detector, progress: Progress) -> None:
        self.detector, self.progress = detector, progress

    def submit(self, job: Job, done: Callable[[Footage], None]) -> Callable[[], Footage]:
        """Returns a function to wait for the result with. `done` gets the result as soon as there is one."""
        return partial(self._do, job, done)

    def _do(self, job: Job, done: Callable[[Footage], None]) -> Footage:
        footage = do_job(job, self.detector, self.progress)
        done(footage)
        return footage


def do_job(job: Job, detector: Detector, progress: Progress) -> Footage:
    """In the file's own seconds."""
    part, *rest = job.parts
    following = [VideoPart(each.path, each.from_s, each.to_s, fps=each.fps) for each in rest]
    video = OverlappingVideo(part.path, part.from_s, part.to_s, next(iter(following), None), part.fps)
    tracked = track_part(video, detector, job.view, progress)
    end_s = min(video.own_s, part.to_s)
    suspended = tuple((start, min(end, end_s)) for start, end in tracked.suspended if start < end_s)
    source = Source(part.from_s, end_s, part.path, True, offset=tracked.offset, suspended=suspended)
    return Footage(part.path.stem, tracked.tracks, [source], tracked.picture, detector.name, tracked.notices)


def track_part(video: VideoPart, detector: Detector, view: View | None, progress: Progress) -> TrackedVideo:
    total_s = min(video.to_s, video.duration_s or math.inf) - video.from_s
    with progress.stage(f"Tracking {video.path.name}", total_s if total_s < math.inf else None) as advance:
        tracked = track_video(video, detector, view, lambda at_s, count: advance(at_s - video.from_s, count))
    for notice in tracked.notices:
        progress.notice(notice)
    return replace(tracked, notices=[detector.fallback, *tracked.notices]) if detector.fallback else tracked
