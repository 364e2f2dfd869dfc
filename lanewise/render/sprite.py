"""Translucent pictures that are drawn once and pasted many times."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from lanewise.render.palette import Colour
from tracepoints.tracks import Floats

Image = NDArray[np.uint8]

#: OpenCV takes sub-pixel positions as fixed-point numbers with this many binary places.
SUBPIXEL_BITS = 3
#: Far outside any picture, and still small enough for OpenCV's integers.
FARTHEST_PX = 30_000


@dataclass(frozen=True)
class Sprite:
    colour: Image
    """(height, width, 3) already multiplied by the opacity."""
    clear: Image
    """(height, width, 3) how much of what lies beneath shows through, out of 255."""

    @classmethod
    def from_layer(cls, layer: Image) -> Sprite:
        """From four channels whose colours are already multiplied by the fourth, the opacity."""
        return cls(cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), cv2.cvtColor(~layer[..., 3], cv2.COLOR_GRAY2BGR))

    @property
    def width(self) -> int:
        return self.colour.shape[1]

    @property
    def height(self) -> int:
        return self.colour.shape[0]

    def paste(self, image: Image, left: float, top: float) -> None:
        """Blend into `image`, leaving out whatever falls beyond its edges."""
        x, y = round(left), round(top)
        target = image[max(y, 0) : max(y + self.height, 0), max(x, 0) : max(x + self.width, 0)]
        if target.size:
            part = np.s_[max(-y, 0) : max(-y, 0) + target.shape[0], max(-x, 0) : max(-x, 0) + target.shape[1]]
            cv2.multiply(target, self.clear[part], target, 1 / 255)
            cv2.add(target, self.colour[part], target)

    def paste_inside(self, image: Image, left: float, top: float) -> None:
        """Blend into `image`, moved as far as it takes to be seen whole."""
        height, width = image.shape[:2]
        self.paste(image, max(min(left, width - self.width), 0), max(min(top, height - self.height), 0))


def tint(colour: Colour, opacity: float = 1.0) -> list[float]:
    """The colour as it is drawn on a four-channel layer."""
    return [channel * opacity for channel in (*colour, 255)]


def stroke(
    image: Image, lines: list[Floats] | Floats, colour: Colour | list[float], width_px: float = 1
) -> None:
    cv2.polylines(
        image, _fixed_point(lines), False, colour, max(round(width_px), 1), cv2.LINE_AA, SUBPIXEL_BITS
    )


def fill(image: Image, polygons: list[Floats], colour: Colour | list[float]) -> None:
    for polygon in _fixed_point(polygons):  # one call would leave overlaps empty
        cv2.fillPoly(image, [polygon], colour, cv2.LINE_AA, SUBPIXEL_BITS)


def _fixed_point(lines: list[Floats] | Floats) -> list[NDArray[np.int32]]:
    """Lines of one length may come as one array, which is much quicker."""
    if isinstance(lines, list):
        return [_fixed_point(line[None])[0] for line in lines]
    return list((lines.clip(-FARTHEST_PX, FARTHEST_PX) * 2**SUBPIXEL_BITS).astype(np.int32))
