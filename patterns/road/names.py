"""Names that an operator would use: "northbound lane 2", "west to north, left"."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from patterns.ground.homography import Ground
from patterns.road.layout import Road
from patterns.scene.model import Scene
from tracepoints.tracks import Floats, Ints

COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
#: A change of heading, in degrees, that is a turn where other exits exist; that is one anyway; that is a U-turn.
VEER_DEG, TURN_DEG, U_TURN_DEG = 30, 60, 150


@dataclass(frozen=True)
class Movement:
    origin: str
    destination: str
    turn: str
    """One of straight, left, right and U-turn."""


def movements(road: Road, scene: Scene) -> list[Movement]:
    """Where each pattern comes from and goes to."""
    # A calibration's grid may point anywhere, and the compass follows the picture.
    lines = road.lines if scene.perspective else road.ground.to_input(road.lines)
    upright = _upright(road.ground if scene.perspective else Ground(), scene)
    first, last = (lines[:, 5] - lines[:, 0]) * upright, (lines[:, -1] - lines[:, -6]) * upright
    origins = _arm_names(-first, road.arms.approach, scene.north_deg)
    destinations = _arm_names(last, road.arms.exit, scene.north_deg)
    clockwise = (_bearing(last) - _bearing(first) + 180) % 360 - 180
    found = []
    for one, angle in enumerate(clockwise):
        others = clockwise[road.arms.same_entry[one] & ~road.arms.same_exit[one]]
        straightest = others[np.abs(others).argmin()] if len(others) else np.inf
        slip_road = abs(straightest) < abs(angle) < VEER_DEG
        turn = "right" if angle > (straightest if slip_road else 0) else "left"
        if abs(angle) < (VEER_DEG if len(others) else TURN_DEG) and not slip_road:
            turn = "straight"
        found.append(Movement(origins[one], destinations[one], "U-turn" if abs(angle) > U_TURN_DEG else turn))
    return found


def pattern_names(road: Road, scene: Scene) -> list[str]:
    """A distinct name for each pattern. Lanes are numbered from the driver's left."""
    groups = defaultdict(list)
    for one, move in enumerate(movements(road, scene)):
        straight = move.turn == "straight"
        groups[
            f"{move.destination}bound" if straight else f"{move.origin} to {move.destination}, {move.turn}"
        ].append(one)
    names = [""] * len(road)
    for name, members in groups.items():
        leftwards = np.median(road.lie.gap[members[0]][members], axis=1) * _upright(road.ground, scene)[1]
        for number, one in enumerate(np.array(members)[np.argsort(-leftwards, kind="stable")], 1):
            numbered = f"{name}, lane {number}" if len(members) > 1 else name
            names[one] = f"{name} lane {number}" if name.endswith("bound") else numbered
    return names


def is_learned(name: str) -> bool:
    """Whether a name is of the form that `pattern_names` gives, and so not the user's."""
    point = "|".join(COMPASS)
    form = rf"(({point})bound lane \d+|({point}) to ({point}), [\w-]+(, lane \d+)?)(, flipped)?"
    return bool(re.fullmatch(form, name))


def _upright(ground: Ground, scene: Scene) -> Floats:
    """Factors that turn the ground's axes into a map's, whose y is up."""
    mirrored = np.linalg.det(ground.matrix) < 0
    return np.array([1, 1 if (scene.y_axis == "up") != mirrored else -1])


def _bearing(vectors: Floats) -> Floats:
    return np.degrees(np.arctan2(vectors[:, 0], vectors[:, 1]))


def _arm_names(outward: Floats, arm: Ints, north_deg: float) -> list[str]:
    """One of four compass points for each pattern's arm, or of eight where two arms would share one."""
    unit = outward / np.linalg.norm(outward, axis=1, keepdims=True)
    bearing = (
        _bearing(np.array([unit[arm == number].sum(axis=0) for number in range(arm.max() + 1)])) - north_deg
    )
    coarse, fine = np.rint(bearing / 90).astype(int) * 2 % 8, np.rint(bearing / 45).astype(int) % 8
    apart = np.cos(np.radians(bearing[:, None] - bearing)) < np.cos(np.radians(VEER_DEG))
    clash = ((coarse[:, None] == coarse) & apart).any(axis=1)
    return [COMPASS[point] for point in np.where(clash, fine, coarse)[arm]]
