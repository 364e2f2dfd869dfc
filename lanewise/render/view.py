"""Where the scene's coordinates fall in a picture."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from tracepoints.tracks import Floats
from vision.pictures import Size


@dataclass(frozen=True)
class Viewport:
    size: Size
    scale: Floats
    """(2,) pixels to a unit of x and of y."""
    shift_px: Floats

    @classmethod
    def of_frame(cls, frame_size: Size, size: Size) -> Viewport:
        """A camera's whole frame, shown at `size`."""
        return cls(size, np.divide(size, frame_size), np.zeros(2))

    def __call__(self, points: Floats) -> Floats:
        return points * self.scale + self.shift_px

    def shifted(self, offset: tuple[float, float]) -> Viewport:
        return replace(self, shift_px=self(np.array(offset)))

    def enlarged(self, factor: int) -> Viewport:
        return Viewport(
            (self.size[0] * factor, self.size[1] * factor), self.scale * factor, self.shift_px * factor
        )


def even_size(size: Size, factor: float) -> Size:
    """The size times `factor`, rounded to the even numbers that H.264 needs."""
    width, height = (max(2 * round(side * factor / 2), 2) for side in size)
    return width, height
