"""A pinhole camera over flat ground."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from tracepoints.tracks import Bools, Floats

#: Detectors lose a road user whose box is smaller than a square of this side.
MIN_BOX_PX = 14.0
#: They also lose one that is mostly outside the picture.
MIN_SHARE_IN_FRAME = 0.4

_CORNERS = np.array(list(product((-0.5, 0.5), (-0.5, 0.5), (0.0, 1.0))))


@dataclass(frozen=True)
class Camera:
    position_m: tuple[float, float, float]
    aim_m: tuple[float, float]
    """The ground point at the centre of the picture; not exactly below the camera."""
    field_deg: float
    """Horizontal field of view."""
    frame_size: tuple[int, int]
    rate_hz: float

    def project(self, points_m: Floats) -> Floats:
        """(..., 3) world points as (..., 2) pixels, y down; NaN behind the camera."""
        forward = np.array([*self.aim_m, 0.0]) - self.position_m
        right = np.cross(forward, [0, 0, 1])
        axes = np.array([right, np.cross(forward, right), forward])
        local = (points_m - self.position_m) @ (axes / np.linalg.norm(axes, axis=1, keepdims=True)).T
        focal_px = self.frame_size[0] / 2 / np.tan(np.radians(self.field_deg) / 2)
        depth = np.where(local[..., 2:] > 0, local[..., 2:], np.nan)
        return focal_px * local[..., :2] / depth + np.array(self.frame_size) / 2

    def outline(self, xy_m: Floats, heading: Floats, size_m: tuple[float, float, float]) -> Floats:
        """(n, 4) left, top, right and bottom of a body of that length, width and height; not clipped."""
        along, across, up = (_CORNERS * size_m).T
        cos, sin = np.cos(heading)[:, None], np.sin(heading)[:, None]
        x, y = xy_m[:, :1] + along * cos - across * sin, xy_m[:, 1:] + along * sin + across * cos
        pixels = self.project(np.stack([x, y, np.broadcast_to(up, x.shape)], axis=-1))
        return np.c_[pixels.min(axis=1), pixels.max(axis=1)]

    def clip(self, outline: Floats) -> Floats:
        return np.clip(outline, 0, np.tile(self.frame_size, 2))

    def detects(self, outline: Floats) -> Bools:
        whole, inside = (np.prod(box[:, 2:] - box[:, :2], axis=1) for box in (outline, self.clip(outline)))
        return (inside >= MIN_BOX_PX**2) & (inside >= MIN_SHARE_IN_FRAME * whole)


@dataclass(frozen=True)
class View:
    """What a camera sees of the ground within `reach_m` of the origin."""

    camera: Camera
    reach_m: float

    def sees(self, xy_m: Floats, heading: Floats, size_m: tuple[float, float, float]) -> Bools:
        near = np.hypot(*xy_m.T) <= self.reach_m
        near[near] = self.camera.detects(self.camera.outline(xy_m[near], heading[near], size_m))
        return near
