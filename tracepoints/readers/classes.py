"""Classes that files give as numbers, and classes that are no road users."""

import re
from collections.abc import Mapping, Sequence
from unicodedata import normalize

import numpy as np

from tracepoints.tracks import Floats, Ints

#: COCO's classes in their order, as Ultralytics names them.
_COCO = (
    "person, bicycle, car, motorcycle, airplane, bus, train, truck, boat, traffic light, fire hydrant, "
    "stop sign, parking meter, bench, bird, cat, dog, horse, sheep, cow, elephant, bear, zebra, giraffe, "
    "backpack, umbrella, handbag, tie, suitcase, frisbee, skis, snowboard, sports ball, kite, baseball bat, "
    "baseball glove, skateboard, surfboard, tennis racket, bottle, wine glass, cup, fork, knife, spoon, bowl, "
    "banana, apple, sandwich, orange, broccoli, carrot, hot dog, pizza, donut, cake, chair, couch, "
    "potted plant, bed, dining table, toilet, tv, laptop, mouse, remote, keyboard, cell phone, microwave, "
    "oven, toaster, sink, refrigerator, book, clock, vase, scissors, teddy bear, hair drier, toothbrush"
)
COCO = _COCO.split(", ")
#: MOT16's, from 1. A person on a vehicle is left out, since the vehicle has a track of its own.
_MOT16 = (
    "pedestrian, person on vehicle, car, bicycle, motorcycle, non-motorized vehicle, person, distractor, "
    "occluder, occluder, occluder, reflection, crowd"
)
MOT16 = _MOT16.split(", ")
NO_ROAD_USERS = {"airplane", *COCO[8:], "person on vehicle", *MOT16[7:]}
#: Where any other is the commonest, the model was not trained on COCO.
_COCO_VEHICLES = (2, 3, 5, 7)
#: A pedestrian's box is at least this many times as tall as it is wide.
UPRIGHT = 1.5
UNKNOWN = "vehicle"


def class_number(text: str) -> int | None:
    return int(match[1]) if (match := re.fullmatch(r"(-?\d{1,9})([.,]0*)?", text)) else None


def named_classes(texts: Sequence[str], by_number: Mapping[int, str]) -> list[str]:
    """In lower case. A class that is empty or -1 is not known."""
    texts = ["".join(filter(str.isprintable, " ".join(normalize("NFKC", text).split()))) for text in texts]
    numbers = [class_number(text) for text in texts]
    return [
        UNKNOWN if not text or number == -1 else by_number.get(-1 if number is None else number, text).lower()
        for text, number in zip(texts, numbers, strict=True)
    ]


def mot_classes(texts: Sequence[str], codes: Ints, boxes: Floats) -> tuple[dict[int, str], str]:
    """The meaning of the numbers in MOT's class column, and what to tell the user.

    Traffic data sets borrow the format and number their own classes, nearly always with 1 for a car.
    """
    numbers = [class_number(text) for text in texts]
    if not (known := set(numbers) - {None, -1}):
        return {}, ""
    width, height = boxes[np.array([number == 1 for number in numbers])[codes], 2:].T
    if known <= set(range(1, len(MOT16) + 1)) and (not len(width) or np.median(height - UPRIGHT * width) > 0):
        return dict(
            enumerate(MOT16, 1)
        ), "its classes are taken as MOT16's, in which 1 is a pedestrian and 3 a car"
    return {1: UNKNOWN} if known == {1} else {}, "its classes are not MOT16's, so all count as vehicles"


def detector_classes(commonest: str) -> tuple[dict[int, str], str]:
    """The same for a detector's class_id."""
    if class_number(commonest) in _COCO_VEHICLES:
        return dict(enumerate(COCO)), "its classes are taken as COCO's, in which 0 is a person and 2 a car"
    return {}, "its classes have no names, so all count as vehicles" * (class_number(commonest) is not None)
