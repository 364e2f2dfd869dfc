"""Staying current: under overload, every camera makes fewer detection passes."""

import os
from collections.abc import Sequence
from statistics import median_low

#: Frames that take longer than the first figure to get through are piling up; under the second, there is room.
BEHIND_S, CLEAR_S = 0.2, 0.12
#: The factors by which the slowdown rises and falls at each check. It recovers slowly, so as not to swing.
RISE, FALL = 1.06, 1.015
#: Beyond this the detection passes get no rarer.
MOST_SLOWDOWN = 4.0
#: A smaller slowdown changes no frame that is looked at.
NOTICEABLE_SLOWDOWN = 1.3
#: A camera catches up after a burst: each time this long that a frame has waited past `BEHIND_S` adds one.
CATCH_UP_S = 0.15
#: A tracker works through its first seconds in one burst. With more cameras than this to a core, it looks at
#: them this much less often, to keep the burst short.
CROWDED_PER_CORE, OPENING_SLOWDOWN = 2, 2.1


def next_slowdown(slowdown: float, delays_s: Sequence[float]) -> float:
    """From each running camera's latest delay. The median decides, so one heavy camera slows no other."""
    usual_s = median_low(delays_s) if delays_s else 0.0
    factor = RISE if usual_s > BEHIND_S else 1 / FALL if usual_s < CLEAR_S else 1
    return min(max(slowdown * factor, 1.0), MOST_SLOWDOWN)


def opening_slowdown(cameras: int) -> float:
    return OPENING_SLOWDOWN if cameras > CROWDED_PER_CORE * (os.cpu_count() or 1) else 1.0


def frame_slowdown(slowdown: float, waited_s: float) -> float:
    """For one frame that has waited that long, given the site's slowdown."""
    return min(slowdown + max(waited_s - BEHIND_S, 0) / CATCH_UP_S, MOST_SLOWDOWN)
