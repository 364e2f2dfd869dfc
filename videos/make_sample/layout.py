"""The road's plan, in metres. Traffic keeps right, so the approach (x < 0) comes towards the camera."""

import numpy as np

from tracepoints.tracks import Floats

LANE_WIDTH_M = 3.7
MEDIAN_HALF_WIDTH_M = 1.4
#: Distances from the middle of the median.
INNER_LANE_M, DIVIDER_M, OUTER_LANE_M, EDGE_M = MEDIAN_HALF_WIDTH_M + LANE_WIDTH_M * np.arange(1, 5) / 2
#: The road's ends, both out of view.
NEAR_Y_M, FAR_Y_M = 9.0, 116.0
SIDE_ROAD_END_X_M = -46.0
#: Where the turn-only lane starts to curve away, and where the solid line before that begins.
PARTING_Y_M, SOLID_LINE_Y_M = 40.0, 70.0
TURN_RADIUS_M = 10.0
#: Lines are sampled finely enough that the turn looks round.
STEP_M = 0.25


def straight(x_m: float, from_y_m: float, to_y_m: float) -> Floats:
    y = np.linspace(from_y_m, to_y_m, round(abs(to_y_m - from_y_m) / STEP_M) + 1)
    return np.column_stack([np.full_like(y, x_m), y])


def turn(from_y_m: float = FAR_Y_M) -> Floats:
    """The turn-only lane's centre line, from the approach to the end of the side road."""
    pivot = np.array([-OUTER_LANE_M - TURN_RADIUS_M, PARTING_Y_M])
    angle = np.arange(0, np.pi / 2, STEP_M / TURN_RADIUS_M)
    arc = pivot + TURN_RADIUS_M * np.column_stack([np.cos(angle), -np.sin(angle)])
    side_road = straight(PARTING_Y_M - TURN_RADIUS_M, pivot[0], SIDE_ROAD_END_X_M)[:, ::-1]
    return np.concatenate([straight(-OUTER_LANE_M, from_y_m, PARTING_Y_M)[:-1], arc, side_road])


def beside(line: Floats, left_m: float | Floats) -> Floats:
    """The line moved to the left of its direction of travel."""
    ahead = np.gradient(line, axis=0)
    left = ahead[:, ::-1] * (-1, 1) / np.linalg.norm(ahead, axis=1, keepdims=True)
    return line + left * np.reshape(left_m, (-1, 1))


MOVEMENTS = {
    "approach, turn only": turn(),
    "approach, straight on": straight(-INNER_LANE_M, FAR_Y_M, NEAR_Y_M),
    "away, inner lane": straight(INNER_LANE_M, NEAR_Y_M, FAR_Y_M),
    "away, outer lane": straight(OUTER_LANE_M, NEAR_Y_M, FAR_Y_M),
}
TURN_ONLY, STRAIGHT_ON, AWAY_INNER, AWAY_OUTER = MOVEMENTS
