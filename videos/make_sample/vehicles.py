"""Cars, vans and lorries, in metres, centred on the origin and facing +x."""

from collections.abc import Callable

import numpy as np

from tracepoints.tracks import Floats
from videos.make_sample.camera import Colour
from videos.make_sample.solids import Face, Solid, block, ring, walls

GLASS, RUBBER, STEEL = (84, 62, 44), (26, 25, 25), (200, 198, 195)
HEADLAMP, TAIL_LAMP, WHITE = (255, 255, 255), (40, 35, 235), (250, 248, 246)
RED, BLUE, YELLOW = (48, 44, 220), (215, 115, 35), (45, 200, 250)
PAINTS: list[Colour] = [
    WHITE, RED, BLUE, YELLOW, (218, 212, 206), (140, 62, 26), (150, 150, 25),
    (40, 125, 245), (60, 34, 150), (175, 212, 228), (235, 195, 135), (85, 140, 45),
]  # fmt: skip


def car(paint: Colour) -> Solid:
    body = _body(paint, length=4.4, half_width=0.9, height=0.9)
    return body + _cabin(ring(0.9, -1.55, 1.1, 0.82, 0.1), ring(1.4, -0.95, 0.35, 0.66, 0.07), paint)


def estate(paint: Colour) -> Solid:
    body = _body(paint, length=4.5, half_width=0.93, height=1.0)
    return body + _cabin(ring(1.0, -2.12, 1.15, 0.85, 0.12), ring(1.58, -1.75, 0.5, 0.7, 0.08), paint)


def van(paint: Colour) -> Solid:
    body = _body(paint, length=5.2, half_width=0.98, height=1.2)
    lower, upper = ring(1.2, -2.52, 1.85, 0.92, 0.1), ring(1.95, -2.46, 1.15, 0.82, 0.1)
    return body + _cabin(lower, upper, paint, glazed_share=0.28)


def lorry(paint: Colour) -> Solid:
    """A cab and a box, painted in the order that suits one driving away from the camera."""
    chassis = block(ring(0.4, -3.3, 3.3, 1.0), ring(0.95, -3.3, 3.3, 1.0), RUBBER)
    belt = ring(1.6, 1.75, 3.5, 1.08, 0.12)
    cab = walls(ring(0.45, 1.75, 3.5, 1.08, 0.12), belt, paint)
    cab += [*_lamps(cab[0], HEADLAMP), cab[0].panel((0.28, 0.72), (0.3, 0.75), RUBBER)]
    cab += _cabin(belt, ring(2.45, 1.75, 3.25, 1.0, 0.1), paint)
    cargo = block(ring(0.95, -3.5, 1.65, 1.13, 0.03), ring(2.9, -3.5, 1.65, 1.13, 0.03), WHITE)
    cargo += [cargo[side].panel((0, 1), (0.25, 0.5), paint) for side in (2, 4, 6)]
    cargo += [cargo[4].panel((0.49, 0.51), (0, 1), GLASS)]
    # From behind the box hides the cab. From the front it does not, so the cab's forward faces come again.
    front = [face for face in cab if face.corners[:, 0].min() > 3.0]
    return chassis + cab + _wheels(2.35, 1.1, 0.46) + cargo + front


#: Each model and its share of the traffic.
FLEET: dict[Callable[[Colour], Solid], float] = {car: 0.5, estate: 0.29, van: 0.14, lorry: 0.07}


def _body(paint: Colour, length: float, half_width: float, height: float) -> Solid:
    end = length / 2
    sill, waist = ring(0.22, -end, end, half_width, 0.2), ring(height - 0.16, -end, end, half_width, 0.24)
    sides = walls(sill, waist, paint)
    trim = [*_lamps(sides[0], HEADLAMP), *_lamps(sides[4], TAIL_LAMP)]
    trim += [
        sides[0].panel((0.3, 0.7), (0.35, 0.85), RUBBER),
        sides[4].panel((0.34, 0.66), (0.35, 0.6), WHITE),
    ]
    trim += [side.panel((0, 1), (0, 0.18), RUBBER) for side in sides]
    bonnet = block(waist, ring(height, 0.08 - end, end - 0.35, half_width - 0.07, 0.2), paint)
    return sides + trim + _wheels(0.3 * length, half_width, 0.34) + bonnet


def _cabin(lower: Floats, upper: Floats, paint: Colour, glazed_share: float = 0.97) -> Solid:
    """Windows all round, over the forward `glazed_share` of the sides, under a domed roof."""
    sides, height = walls(lower, upper, paint), (0.06, 0.94)
    windows = [sides[end].panel((0, 1), height, GLASS) for end in (0, 4)]
    for start, stop in ((0.02, 0.47), (0.53, 1.0)):
        windows.append(sides[2].panel((start * glazed_share, stop * glazed_share), height, GLASS))
        windows.append(sides[6].panel((1 - stop * glazed_share, 1 - start * glazed_share), height, GLASS))
    middle = upper.mean(axis=0)
    return sides + windows + block(upper, middle + (upper - middle) * 0.84 + (0, 0, 0.06), paint)


def _lamps(end: Face, colour: Colour) -> Solid:
    return [end.panel(across, (0.62, 0.98), colour) for across in ((0, 0.24), (0.76, 1))]


def _wheels(axle_x: float, half_width: float, radius: float) -> Solid:
    angle = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    faces = []
    for side in (-1, 1):
        disc = np.column_stack([-side * np.cos(angle), np.zeros_like(angle), np.sin(angle)]) * radius
        for x in (-axle_x, axle_x):
            hub = np.array([x, side * half_width, radius])
            faces += [Face(hub + disc, RUBBER), Face(hub + 0.55 * disc, STEEL)]
    return faces
