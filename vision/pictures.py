"""Pictures and their sizes."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

#: (h, w, 3) BGR or (h, w) grey.
Picture = NDArray[Any]
#: Width and height.
Size = tuple[int, int]


def size_of(picture: Picture) -> Size:
    return picture.shape[1], picture.shape[0]


def fitted(size: Size, pixels: float) -> Size:
    """The size, shrunk if need be to about that many pixels."""
    scale = min(1.0, (pixels / (size[0] * size[1])) ** 0.5)
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def resized(picture: Picture, size: Size) -> Picture:
    """Resize with little aliasing. OpenCV's area filter is ten times slower than these two linear steps."""
    if size_of(picture) == size:
        return picture
    if picture.shape[1] > 2 * size[0]:
        picture = cv2.resize(picture, (2 * size[0], 2 * size[1]))
    return cv2.resize(picture, size)


def grey(picture: Picture) -> Picture:
    return picture if picture.ndim == 2 else cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def translated(picture: Picture, by: NDArray[Any]) -> Picture:
    """The picture moved by (dx, dy), its border repeated into the gap."""
    if not by.any():
        return picture
    matrix = np.array([[1, 0, by[0]], [0, 1, by[1]]], np.float64)
    return cv2.warpAffine(picture, matrix, size_of(picture), borderMode=cv2.BORDER_REPLICATE)


def median(pictures: Sequence[Picture]) -> Picture:
    """Each pixel's middle value: what stays when the traffic has passed.

    A partial bubble sort of whole pictures, which for a few of them is many times faster than numpy's.
    """
    rest = list(pictures)
    for _ in range(len(rest) // 2 + 1):
        largest = rest.pop()
        for index, other in enumerate(rest):
            rest[index], largest = np.minimum(other, largest), np.maximum(other, largest)
    return largest


def evenly(items: Sequence[Any], most: int) -> list[Any]:
    """At most that many of the items, evenly spread from the first to the last."""
    return [items[i] for i in np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)]
