"""What a detector saw in one picture."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Protocol

import cv2
import numpy as np

from tracepoints.errors import InputError
from tracepoints.tracks import Bools, Floats, Ints
from vision.boxes import extents, rectangles, share_inside
from vision.pictures import Picture

CLASSES = ("car", "truck", "bus", "motorcycle", "bicycle", "person", "vehicle")
CAR, TRUCK, BUS, MOTORCYCLE, BICYCLE, PERSON, VEHICLE = range(len(CLASSES))
#: What other data sets (VOC, VisDrone, BDD, DOTA, Open Images) call the same things.
SYNONYMS = {
    CAR: ("van", "taxi", "suv", "pickup", "small vehicle", "automobile"),
    TRUCK: ("lorry", "large vehicle", "trailer"),
    BUS: ("coach", "minibus"),
    MOTORCYCLE: ("motorbike", "motor", "scooter", "moped", "tricycle"),
    BICYCLE: ("bike", "cyclist"),
    PERSON: ("pedestrian", "people"),
}
#: Weaker detections are noise even beside a known track.
FAINTEST_SCORE = 0.08
#: Networks take sides that are multiples of this.
STRIDE = 32
#: Boxes that overlap more are one road user, whatever their classes.
SAME_OBJECT_IOU = 0.6
#: A person this far inside a vehicle's box is seen through its window.
PASSENGER_SHARE = 0.8
#: A person this far inside a two-wheeler's box is its rider, whose body rises above it.
RIDER_SHARE = 0.2
#: Networks often take a car, from above or in the dark, for a faint person. Below this score a person must
#: be this many times taller than wide, and no wider than this share of the picture.
SURE_PERSON_SCORE, UPRIGHT, WIDEST_PERSON = 0.4, 1.2, 0.1


@dataclass(frozen=True, eq=False)
class Detections:
    boxes: Floats
    """(n, 4) left, top, right, bottom."""
    scores: Floats
    """(n,) from 0 to 1."""
    classes: Ints
    """(n,) indices into CLASSES."""

    @classmethod
    def none(cls) -> Detections:
        return cls(np.zeros((0, 4)), np.zeros(0), np.zeros(0, np.int64))

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, rows: Ints | Bools) -> Detections:
        return Detections(self.boxes[rows], self.scores[rows], self.classes[rows])


class Network(Protocol):
    """A detector that names what it sees. One serves any number of cameras, of any sizes."""

    pixels: int
    """The size of picture that it was trained for."""

    def submit(self, picture: Picture) -> Callable[[], Detections]:
        """Start on a BGR picture whose sides are multiples of 32. Calling the result waits for the answer."""


def road_user_classes(names: Mapping[int, str], model: str) -> dict[int, int]:
    """A model's class numbers mapped to ours, by name."""
    known = {name: index for index, own in enumerate(CLASSES) for name in (own, *SYNONYMS.get(index, ()))}
    plain = {number: name.lower().replace("-", " ").replace("_", " ") for number, name in names.items()}
    classes = {number: known[name] for number, name in plain.items() if name in known}
    if not set(classes.values()) - {PERSON}:
        raise InputError(f"{model} has no vehicle class, such as car, truck or bus")
    return classes


def two_wheeled(classes: Ints) -> Bools:
    return (classes == MOTORCYCLE) | (classes == BICYCLE)


def same_kind(a: Ints, b: Ints) -> Bools:
    """Whether classes can be one road user's. A rider is often seen as a person; a car never is."""
    either = two_wheeled(a) | two_wheeled(b) | (a == VEHICLE) | (b == VEHICLE)
    return either | ((a == PERSON) == (b == PERSON))


def without_false_people(found: Detections, picture_width: float) -> Detections:
    """People of the wrong shape become vehicles, for a person is exempt from the vehicles' rules."""
    width, height = extents(found.boxes).T
    flat, wide = height < UPRIGHT * width, width > WIDEST_PERSON * picture_width
    false = (found.classes == PERSON) & np.where(found.scores < SURE_PERSON_SCORE, flat | wide, flat & wide)
    return replace(found, classes=np.where(false, VEHICLE, found.classes))


def one_box_each(found: Detections) -> Detections:
    """Suppress duplicates whatever their class, join riders to what they ride, and drop passengers."""
    on_foot = found.classes == PERSON
    people, vehicles = _strongest(found[on_foot]), _strongest(found[~on_foot])
    if not len(people) or not len(vehicles):
        return people if len(people) else vehicles
    inside = share_inside(people.boxes, vehicles.boxes)
    rides = inside * (two_wheeled(vehicles.classes) & (people.boxes[:, None, 1] < vehicles.boxes[:, 3]))
    riding = rides.max(axis=1) > RIDER_SHARE
    boxes, scores = vehicles.boxes.copy(), vehicles.scores.copy()
    for rider, ridden in zip(np.flatnonzero(riding), rides[riding].argmax(axis=1), strict=True):
        boxes[ridden, :2] = np.minimum(boxes[ridden, :2], people.boxes[rider, :2])
        boxes[ridden, 2:] = np.maximum(boxes[ridden, 2:], people.boxes[rider, 2:])
        scores[ridden] = max(scores[ridden], people.scores[rider])
    people = people[~riding & (inside.max(axis=1) < PASSENGER_SHARE)]
    vehicles = _strongest(replace(vehicles, boxes=boxes, scores=scores))
    return Detections(
        np.r_[vehicles.boxes, people.boxes],
        np.r_[vehicles.scores, people.scores],
        np.r_[vehicles.classes, people.classes],
    )


def strongest_rows(found: Detections, same_iou: float) -> Ints:
    """Of each group that overlaps by that much, the one with the highest score."""
    kept = cv2.dnn.NMSBoxes(rectangles(found.boxes), found.scores.astype(np.float32), 0, same_iou)
    return np.asarray(kept, np.int64)


def _strongest(found: Detections) -> Detections:
    return found[strongest_rows(found, SAME_OBJECT_IOU)]
