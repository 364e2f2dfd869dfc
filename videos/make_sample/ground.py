"""Everything flat: grass, pavements, asphalt and road markings."""

import cv2
import numpy as np

from tracepoints.tracks import Floats
from videos.make_sample import layout
from videos.make_sample.camera import CANVAS_SHAPE, Colour, Image, fill, ground_under_canvas
from videos.make_sample.layout import EDGE_M, FAR_Y_M, NEAR_Y_M, PARTING_Y_M, beside, straight, turn

GRASS, PAVING, JOINT = (72, 132, 104), (170, 178, 184), (146, 154, 160)
KERB, GUTTER, ASPHALT, PAINT = (205, 210, 212), (66, 66, 68), (104, 100, 99), (232, 236, 236)
HALF_LANE_M = layout.LANE_WIDTH_M / 2
#: Asphalt beyond the edge lines.
MARGIN_M = 0.45
LINE_WIDTH_M = 0.17
#: Cells a side in the noise that textures the ground: too many for the repeat to show.
NOISE_TILE = 256
#: Outlines of the guide arrows: metres to the driver's right, and ahead.
STRAIGHT_ARROW = [(-0.14, 0), (-0.14, 3.2), (-0.55, 3.2), (0, 5.4), (0.55, 3.2), (0.14, 3.2), (0.14, 0)]
TURN_ARROW = [
    (-0.6, 0), (-0.6, 3.3), (0.25, 4.3), (0.25, 5.4), (0.95, 3.9),
    (0.25, 2.2), (0.25, 3.3), (-0.32, 2.6), (-0.32, 0),
]  # fmt: skip


def draw_ground(rng: np.random.Generator) -> Image:
    canvas = np.full((*CANVAS_SHAPE, 3), GRASS, np.uint8)
    roads = [
        (straight(0, NEAR_Y_M, FAR_Y_M), EDGE_M + MARGIN_M),
        (beside(turn(), 0.3), HALF_LANE_M + 0.3 + MARGIN_M),
    ]
    for extra_m, colour in (
        (3.9, JOINT),
        (3.8, PAVING),
        (1.6, GRASS),
        (0.34, KERB),
        (0.08, GUTTER),
        (0, ASPHALT),
    ):
        for line, half_width_m in roads:
            _stripe(canvas, line, 2 * (half_width_m + extra_m), colour)
    for inset_m, colour in ((0.35, GUTTER), (0.42, KERB), (0.66, GRASS)):
        _stripe(canvas, roads[0][0], 2 * (layout.MEDIAN_HALF_WIDTH_M - inset_m), colour)
    grass = (canvas == GRASS).all(axis=2)
    _mark_road(canvas)
    return _weather(canvas, grass, rng)


def _mark_road(canvas: Image) -> None:
    for x_m in (-layout.MEDIAN_HALF_WIDTH_M, layout.MEDIAN_HALF_WIDTH_M, EDGE_M):
        _stripe(canvas, straight(x_m, NEAR_Y_M, FAR_Y_M))
    _stripe(canvas, beside(turn(), -HALF_LANE_M))
    _stripe(canvas, beside(turn(layout.SOLID_LINE_Y_M), HALF_LANE_M), 1.5 * LINE_WIDTH_M)
    _stripe(canvas, straight(-layout.DIVIDER_M, NEAR_Y_M, PARTING_Y_M), 1.5 * LINE_WIDTH_M)
    for y_m in np.arange(NEAR_Y_M, FAR_Y_M, 7.0):
        _stripe(canvas, straight(layout.DIVIDER_M, y_m, y_m + 3))
        if y_m > layout.SOLID_LINE_Y_M:
            _stripe(canvas, straight(-layout.DIVIDER_M, y_m, y_m + 3))
    for y_m in (PARTING_Y_M + 8, PARTING_Y_M + 24, PARTING_Y_M + 42):
        fill(canvas, np.subtract((-layout.INNER_LANE_M, y_m), STRAIGHT_ARROW), PAINT)
        fill(canvas, np.subtract((-layout.OUTER_LANE_M, y_m), TURN_ARROW), PAINT)
    # The turn-only lane does not go on past the junction, so its place is hatched.
    for y_m in np.arange(NEAR_Y_M, PARTING_Y_M - 11, 2.2):
        _stripe(canvas, np.array([(-EDGE_M, y_m - 1), (-layout.DIVIDER_M - 0.3, y_m + 1.2)]), 0.35)


def _stripe(canvas: Image, line: Floats, width_m: float = LINE_WIDTH_M, colour: Colour = PAINT) -> None:
    fill(canvas, np.concatenate([beside(line, width_m / 2), beside(line, -width_m / 2)[::-1]]), colour)


def _weather(canvas: Image, grass: Image, rng: np.random.Generator) -> Image:
    """Add grain and stains that shrink with distance, and the darker strips that tyres leave."""
    ground_m = ground_under_canvas()

    def noise(across_m: float, along_m: float) -> Floats:
        cells = (ground_m / (across_m, along_m) % NOISE_TILE).astype(np.float32)
        tile = rng.standard_normal((NOISE_TILE, NOISE_TILE), np.float32)
        return cv2.remap(tile, cells, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_WRAP)

    off_centre_m = np.abs(np.abs(np.abs(ground_m[..., 0]) - layout.DIVIDER_M) - HALF_LANE_M)
    tyres = np.exp(-(((off_centre_m - 0.8) / 0.38) ** 2))
    hard = 0.028 * noise(0.05, 0.05) + 0.012 * noise(0.4, 5) + 0.018 * noise(2.5, 4) - 0.06 * tyres
    soft = 0.07 * noise(0.07, 0.1) + 0.035 * noise(0.45, 0.6) + 0.04 * noise(3, 3)
    weathered = canvas * (1 + np.where(grass, soft, hard))[..., None]
    weathered[..., 2] += grass * 7 * noise(5, 5)
    return weathered.clip(0, 255).astype(np.uint8)
