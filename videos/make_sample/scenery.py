"""Houses and trees. They stand where they hide no traffic, so they are drawn once."""

import numpy as np

from tracepoints.tracks import Floats
from videos.make_sample.camera import Colour
from videos.make_sample.solids import Face, Solid, block, placed, ring, walls

RENDERS: list[Colour] = [(215, 232, 245), (150, 175, 225), (228, 230, 228), (175, 215, 240)]
ROOFS: list[Colour] = [(72, 92, 176), (108, 98, 96), (70, 84, 140)]
WINDOW, BARK = (125, 92, 66), (50, 70, 95)
STOREY_M = 2.9


def build_scenery(rng: np.random.Generator) -> list[Solid]:
    plots = [(x, y) for x in (-27, -47, -67) for y in range(50, 125, 19)]
    plots += [(x, y) for x in (23, 42) for y in range(38, 125, 19)]
    solids = [placed(_house(rng), rng.uniform(-1, 1, 2) + plot, np.pi / 2) for plot in plots]
    spots: list[tuple[float, float]] = [(-16.5, y) for y in range(48, 120, 10)]
    spots += [(15.8, y) for y in range(27, 120, 10)]
    spots += [(x, y) for x in (-37, -57, 32.5) for y in range(58, 125, 13)]
    spots += [(-22.5, 39.5), (-29, 38.5), (-36, 40), (-17.5, 15.5)]
    return solids + [placed(_tree(rng), rng.uniform(-0.6, 0.6, 2) + spot) for spot in spots]


def _house(rng: np.random.Generator) -> Solid:
    half_length, half_depth, storeys = rng.uniform(5, 6.2), rng.uniform(3.8, 4.6), int(rng.integers(1, 3))
    render, roof = RENDERS[rng.integers(len(RENDERS))], ROOFS[rng.integers(len(ROOFS))]
    floors = [ring(STOREY_M * level, -half_length, half_length, half_depth) for level in range(storeys + 1)]
    faces = []
    for level in range(storeys):
        for wall in walls(floors[level], floors[level + 1], render)[::2]:
            faces += [wall, *(wall.panel((u, u + 0.14), (0.3, 0.72), WINDOW) for u in (0.13, 0.43, 0.73))]
    eaves = ring(STOREY_M * storeys, -half_length - 0.4, half_length + 0.4, half_depth + 0.4)
    ridge = ring(STOREY_M * storeys + 2.6, -half_length / 2, half_length / 2, 0.08)
    slopes = block(eaves, ridge, roof)
    seam = (0.86 * roof[0], 0.86 * roof[1], 0.86 * roof[2])
    courses = [
        slope.panel((0, 1), (v, v + 0.02), seam) for slope in slopes[:8:2] for v in np.arange(0, 1, 0.1)
    ]
    return faces + slopes + courses


def _tree(rng: np.random.Generator) -> Solid:
    """A trunk under a ball of leaves, each a small face that looks roughly outwards."""
    radius, green = rng.uniform(1.9, 2.6), rng.uniform((45, 125, 62), (70, 160, 118))
    trunk = walls(ring(0, -0.18, 0.18, 0.18), ring(2.4, -0.13, 0.13, 0.13), BARK)
    boughs = _directions(9, rng) * 0.5 * radius + (0, 0, 1.8 + radius)
    outwards = _directions(1600, rng)
    centres = boughs[rng.integers(len(boughs), size=len(outwards))] + outwards * 0.55 * radius
    leaves = []
    for index in np.argsort(centres[:, 2] - centres[:, 1]):
        across = np.cross(outwards[index], _directions(1, rng)[0])
        along = np.cross(outwards[index], across)
        corners = centres[index] + 0.36 * np.array([across, along, -across, -along])
        leaves.append(Face(corners, tuple(green * rng.uniform(0.8, 1.12))))
    return trunk + leaves


def _directions(count: int, rng: np.random.Generator) -> Floats:
    vectors = rng.standard_normal((count, 3))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
