"""Examples cropped, zoomed and recoloured at random."""

import cv2
import numpy as np

from training.examples import IGNORED, MOVER, Array, Example, Rng
from training.intruders import with_shadow, with_solid
from vision.boxes import areas, sizes, within
from vision.detection.networks.builtin_format import layers
from vision.pictures import translated

CROP, SMALLEST_ZOOM = np.array([224, 192]), 0.72
#: How often a crop is given a moving shadow, and a moving solid.
SHADOW_SHARE, SOLID_SHARE = 0.35, 0.15
#: How often a crop is shown as if all in it had stood for minutes, which leaves only looks to go by,
STANDING_SHARE = 0.25
#: and how often as the first frame of a shot, which has no motion yet.
FIRST_FRAME_SHARE = 0.06
#: How often, and how far, the background lies off the picture, as on a mast that twists.
SWAYING_SHARE, SWAY_PX = 0.2, 0.9
#: Boxes smaller than this, or with less than this share in the crop, are ignored.
SMALLEST_PX, LEAST_INSIDE = 5.0, 0.15


def crop(rng: Rng, example: Example, largest_zoom: float) -> tuple[Array, Array]:
    """The network's input, and the example's rows in it."""
    example = _part(rng, example, largest_zoom)
    if rng.random() < SHADOW_SHARE:
        example = with_shadow(rng, example)
    if rng.random() < SOLID_SHARE:
        example = with_solid(rng, example)
    saturation, contrast = rng.uniform(0.6, 1.5), np.exp(rng.normal(0, 0.22))
    mixing = (saturation * np.eye(3) + (1 - saturation) / 3) * rng.normal(contrast, 0.03, (3, 1))
    mixing = np.c_[rng.permutation(mixing) if rng.random() < 0.1 else mixing, np.full(3, rng.normal(0, 14))]
    picture, background = cv2.transform(example.picture, mixing), cv2.transform(example.background, mixing)
    if rng.random() < SWAYING_SHARE:
        background = translated(background, rng.normal(0, SWAY_PX, 2))
    age = rng.random()
    if age < STANDING_SHARE:
        background = (
            cv2.addWeighted(picture, 0.5, cv2.blur(picture, (3, 3)), 0.5, 0) if age < 0.1 else picture
        )
    strength = contrast * rng.uniform(0.7, 1.3) * (age > STANDING_SHARE + FIRST_FRAME_SHARE)
    motion = cv2.convertScaleAbs(example.motion, alpha=strength)
    return layers(picture, background, motion), _visible(example.rows, standing=age < STANDING_SHARE)


def _part(rng: Rng, example: Example, largest_zoom: float) -> Example:
    size = np.array(example.motion.shape[::-1])
    zoom = np.exp(rng.uniform(np.log(SMALLEST_ZOOM), np.log(largest_zoom)) + rng.normal(0, 0.08, 2))
    extent = np.minimum(CROP / zoom, size).astype(int)
    left, top = corner = ((size - extent) * rng.uniform(-0.2, 1.2, 2).clip(0, 1)).astype(
        int
    )  # edges get their share
    way = rng.choice([1, -1])
    picture, background, motion = (
        cv2.resize(each[top : top + extent[1], left : left + extent[0]][:, ::way], CROP)
        for each in (example.picture, example.background, example.motion)
    )
    boxes = (example.rows[:, :4] - np.tile(corner, 2)) * np.tile(CROP / extent, 2)
    if way < 0:
        boxes[:, [0, 2]] = CROP[0] - boxes[:, [2, 0]]
    return Example(picture, background, motion, np.c_[boxes, example.rows[:, 4]])


def _visible(rows: Array, standing: bool) -> Array:
    boxes, kinds = within(rows[:, :4], np.r_[0, 0, CROP]), rows[:, 4]
    clear = (sizes(boxes) >= SMALLEST_PX) & (areas(boxes) > LEAST_INSIDE * areas(rows[:, :4]))
    kinds = np.where(kinds == MOVER, IGNORED if standing else 0, kinds)
    return np.c_[boxes, np.where(clear, kinds, IGNORED)][areas(boxes) > 4]
