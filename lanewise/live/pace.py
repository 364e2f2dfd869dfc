"""Staying current: under overload, every camera looks for road users less often."""

from collections.abc import Sequence
from statistics import median_low

#: Frames that take longer than the first figure to get through are piling up; under the second, there is room.
BEHIND_S, CLEAR_S = 0.3, 0.15
#: The factors by which the slowdown rises and falls at each check. It recovers slowly, so as not to swing.
RISE, FALL = 1.2, 1.03
#: Beyond this the tracker looks no less often.
MOST_SLOWDOWN = 4.0


def next_slowdown(slowdown: float, delays_s: Sequence[float]) -> float:
    """From each running camera's latest delay. The median decides, so one heavy camera slows no other."""
    usual_s = median_low(delays_s) if delays_s else 0.0
    factor = RISE if usual_s > BEHIND_S else 1 / FALL if usual_s < CLEAR_S else 1
    return min(max(slowdown * factor, 1.0), MOST_SLOWDOWN)
