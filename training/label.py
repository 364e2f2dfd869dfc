"""Real footage, model-labelled by DETR. Only clips whose licence allows it, and none that is scored on."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from tracepoints.atomic import atomic_path
from training.examples import IGNORED, Array, Example, save
from vision import VideoFile, load_detector
from vision.boxes import areas, grown, share_inside
from vision.detection.detections import PERSON, Detections, one_box_each
from vision.pictures import evenly, fitted, grey, median, resized, size_of

TEACHER = "facebook/detr-resnet-50"
#: How many frames of each clip are labelled. One camera has 53 clips, so each of those gives few.
CLIPS = {
    "jamcam-cromwell-box-junction.mp4": 50,
    "jamcam-a1-queue.mp4": 40,
    "jamcam-piccadilly-night-rain.mp4": 20,
    "intel-topdown-cars.mp4": 40,
    "jamcam-a13-series/*.mp4": 6,
}
#: Frames are kept at this many pixels at most. The teacher sees them at this size, as it loses small things.
KEPT_PIXELS, TEACHER_SIZE = 352 * 288, (832, 672)
#: The teacher is believed from the first score up. Down to the second, its box is held against neither answer.
SURE_SCORE, DOUBTFUL_SCORE = 0.7, 0.2
#: A doubtful box over more of the picture than this is a stretch of road.
LARGEST_DOUBT = 0.08
#: The teacher misses much at night and far away, so what moves by this many levels is never taught as nothing.
MOVING_LEVELS = 14


def clips(videos: Path) -> Iterator[tuple[Path, int]]:
    for pattern, count in CLIPS.items():
        for clip in sorted(videos.glob(pattern)):
            yield clip, count


def pictures(clip: Path) -> list[Array]:
    return [resized(frame.bgr(), fitted(frame.size, KEPT_PIXELS)) for frame in VideoFile(clip).frames()]


def label(videos: Path, folder: Path) -> None:
    """A file a clip, with rows of frame, left, top, right, bottom, score and class. Finished ones are kept."""
    teacher = load_detector(TEACHER, print).network
    assert teacher
    for clip, count in clips(videos):
        if (target := folder / f"{clip.stem}.npy").exists():
            continue
        frames, rows = pictures(clip), []
        scale = np.tile(np.divide(size_of(frames[0]), TEACHER_SIZE), 2)
        for index in evenly(range(5, len(frames) - 5), count):
            found = teacher.submit(cv2.resize(frames[index], TEACHER_SIZE, interpolation=cv2.INTER_CUBIC))()
            rows.append(np.c_[np.full(len(found), index), found.boxes * scale, found.scores, found.classes])
        with atomic_path(target) as draft:
            np.save(draft, np.concatenate(rows))
        print("labelled", clip.name, flush=True)


def cut(videos: Path, labels: Path, folder: Path) -> None:
    """Turn the labelled frames into examples."""
    for clip, _ in clips(videos):
        if not (target := folder / f"{clip.stem}.npy").exists():
            save(_examples(pictures(clip), np.load(labels / target.name)), target)


def _examples(frames: list[Array], labels: Array) -> Iterator[Example]:
    whole = median(evenly(frames, 9))
    for index in np.unique(labels[:, 0]).astype(int):
        picture, own = frames[index], labels[labels[:, 0] == index]
        found = one_box_each(Detections(own[:, 1:5], own[:, 5], own[:, 6].astype(int)))
        sure = found[found.scores >= SURE_SCORE]
        small = areas(found.boxes) < LARGEST_DOUBT * picture[..., 0].size
        doubtful = found.boxes[(found.scores >= DOUBTFUL_SCORE) & small]
        motion = cv2.absdiff(grey(picture), grey(frames[index - 2]))
        doubtful = np.r_[doubtful, _moving(motion, grown(sure.boxes, 0.3))]
        doubtful = doubtful[share_inside(doubtful, sure.boxes).max(axis=1, initial=0) < 0.8]
        rows = np.r_[
            np.c_[sure.boxes, sure.classes == PERSON], np.c_[doubtful, np.full(len(doubtful), IGNORED)]
        ]
        for background in whole, median(evenly(frames[max(0, index - 37) : index + 38], 9)):
            yield Example(picture, background, motion, rows)


def _moving(motion: Array, explained: Array) -> Array:
    mask = (cv2.blur(motion, (3, 3)) > MOVING_LEVELS).astype(np.uint8)
    for left, top, right, bottom in np.maximum(explained, 0).astype(int):
        mask[top:bottom, left:right] = 0
    patches = cv2.connectedComponentsWithStats(cv2.dilate(mask, np.ones((7, 7), np.uint8)))[2][1:]
    return np.c_[patches[:, :2], patches[:, :2] + patches[:, 2:4]]
