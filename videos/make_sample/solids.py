"""Flat-shaded solids in sunlight, and their shadows."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from tracepoints.tracks import Floats
from videos.make_sample.camera import CANVAS_SHAPE, POSITION_M, SUPERSAMPLE, Colour, Image, fill, project

#: A high sun over the camera's left shoulder, so that shadows stay in their own lane.
TO_SUN = np.array([-0.27, -0.33, 0.905])
#: The share of full daylight that reaches a face turned away from the sun, and ground in shadow.
SKYLIGHT, SHADOW_LIGHT = 0.52, 0.64
#: How far a shadow's edge is blurred, in canvas pixels.
PENUMBRA_PX = 3


@dataclass(frozen=True)
class Face:
    corners: Floats
    """(n, 3) anticlockwise as seen from outside."""
    colour: Colour

    def panel(self, across: tuple[float, float], up: tuple[float, float], colour: Colour) -> "Face":
        """A window or lamp on this four-cornered wall, between the given shares of its width and height."""
        a, b, c, d = self.corners
        shares = [(across[0], up[0]), (across[1], up[0]), (across[1], up[1]), (across[0], up[1])]
        return Face(
            np.array([(a + u * (b - a)) * (1 - v) + (d + u * (c - d)) * v for u, v in shares]), colour
        )


Solid = list[Face]
"""Faces in an order that paints correctly from above."""


def ring(z: float, back: float, front: float, half_width: float, bevel: float = 0.0) -> Floats:
    """A level rectangle with cut corners. Its sides 0, 2, 4 and 6 face front (+x), left, back and right."""
    w, b = half_width, bevel
    left = [(front, w - b), (front - b, w), (back + b, w), (back, w - b)]
    right = [(x, -y) for x, y in reversed(left)]
    return np.array([(x, y, z) for x, y in [right[-1], *left, *right[:-1]]])


def walls(lower: Floats, upper: Floats, colour: Colour) -> Solid:
    """The faces that join two rings."""
    pairs = [(i, (i + 1) % len(lower)) for i in range(len(lower))]
    return [Face(np.array([lower[i], lower[j], upper[j], upper[i]]), colour) for i, j in pairs]


def block(lower: Floats, upper: Floats, colour: Colour) -> Solid:
    """Walls with a lid."""
    return [*walls(lower, upper, colour), Face(upper, colour)]


def placed(solid: Solid, xy_m: ArrayLike, heading_rad: float = 0.0) -> Solid:
    cos, sin = np.cos(heading_rad), np.sin(heading_rad)
    turn, shift = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]), np.append(xy_m, 0)
    return [Face(face.corners @ turn + shift, face.colour) for face in solid]


def draw(canvas: Image, solids: Sequence[Solid]) -> None:
    """Paint all the shadows, and then the solids from the farthest to the nearest."""
    corners = [np.concatenate([face.corners for face in solid]) for solid in solids]
    for points in corners:
        _cast_shadow(canvas, points)
    for index in np.argsort(
        [-np.linalg.norm(points.mean(axis=0)[:2] - POSITION_M[:2]) for points in corners]
    ):
        for face in solids[index]:
            _paint(canvas, face)


def _paint(canvas: Image, face: Face) -> None:
    corners, half = face.corners, len(face.corners) // 2
    normal = np.cross(corners[half] - corners[0], corners[half + half // 2] - corners[half // 2])
    if normal @ (POSITION_M - corners[0]) > 0:
        sunlight = max(normal @ TO_SUN / np.linalg.norm(normal), 0)
        fill(canvas, corners, np.multiply(face.colour, SKYLIGHT + (1 - SKYLIGHT) * sunlight**0.8))


def _cast_shadow(canvas: Image, points: Floats) -> None:
    on_ground = (points - points[:, 2:] * TO_SUN / TO_SUN[2])[:, :2]
    outline = cv2.convexHull(on_ground.astype(np.float32))[:, 0]
    pixels, reach = project(outline) * SUPERSAMPLE, 3 * PENUMBRA_PX
    bounds = [pixels.min(axis=0) - reach, pixels.max(axis=0) + reach]
    (left, top), (right, bottom) = np.clip(bounds, 0, CANVAS_SHAPE[::-1]).astype(int)
    patch = canvas[top:bottom, left:right]
    if patch.size:
        light = np.full_like(patch, 255)
        fill(light, outline, [255 * SHADOW_LIGHT] * 3, origin=(left, top))
        patch[:] = cv2.multiply(patch, cv2.GaussianBlur(light, (0, 0), PENUMBRA_PX), scale=1 / 255)
