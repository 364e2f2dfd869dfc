"""The layout of a turning-movement diagram, with north at the top and the junction at 0, 0."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lanewise.report.counts import Turn
from patterns.road.names import COMPASS

#: In the diagram's units: where arrows end, where counts and names stand, and how far arrows lie apart.
ARM, COUNT, NAME, APART = 100, 120, 156, 24
#: The width of the thinnest and of the busiest arrow, and the least length of a head.
WIDTHS = (1.5, 11.0)
HEAD = 8
#: Across an approach, from the driver's left.
TURNS = ("U-turn", "left", "straight", "right")


@dataclass(frozen=True)
class Arrow:
    turn: Turn
    points: tuple[complex, complex, complex, complex]
    """A cubic Bézier curve."""
    width: float
    label_at: complex
    arm: int

    @property
    def tilt_deg(self) -> int:
        """Long counts stand along their arrows, so that they do not run into each other."""
        return 0 if self.turn.count < 100 else (self.arm * 45) % 180 - 90

    @property
    def head(self) -> list[complex]:
        end = self.points[-1]
        ahead = outward(self.turn.destination) * (HEAD + self.width / 2)
        return [end + 0.7j * ahead, end + ahead, end - 0.7j * ahead]


def arrows(turns: Sequence[Turn]) -> list[Arrow]:
    """Drawn as for driving on the right, like the count sheets that it stands in for."""
    most, found = max((turn.count for turn in turns), default=0) or 1, []
    ordered = sorted(turns, key=lambda turn: TURNS.index(turn.turn))
    for turn in ordered:
        origin, destination = outward(turn.origin), outward(turn.destination)
        entering = [other for other in ordered if other.origin == turn.origin].index(turn)
        leaving = [other for other in ordered if other.destination == turn.destination].index(turn)
        first = origin * (ARM - 1j * APART * (entering + 0.6))
        last = destination * (ARM + 1j * APART * (leaving + 0.6))
        pull = min(ARM * 0.8, abs(last - first) * 0.55)
        points = first, first - origin * pull, last - destination * pull, last
        width = WIDTHS[0] + (WIDTHS[1] - WIDTHS[0]) * turn.count / most
        found.append(Arrow(turn, points, width, first + origin * (COUNT - ARM), COMPASS.index(turn.origin)))
    return found


def arms(turns: Sequence[Turn]) -> dict[str, complex]:
    """Each arm's name, and where it stands."""
    return {name: outward(name) * NAME for turn in turns for name in (turn.origin, turn.destination)}


def outward(arm: str) -> complex:
    return complex(-1j * np.exp(1j * np.pi / 4 * COMPASS.index(arm)))
