"""Colours, as blue, green and red. Yellow, orange and red are kept for things that are wrong."""

from detectors.core.events import Severity
from patterns.scene.model import Pattern

Colour = tuple[int, int, int]

WHITE, SAND, MUTED, INK = (255, 255, 255), (140, 185, 215), (182, 170, 160), (30, 23, 18)
BACKDROP, GRID = (48, 39, 33), (68, 58, 51)
YELLOW, ORANGE, RED = (70, 220, 255), (20, 140, 255), (50, 45, 230)

SEVERITY_COLOURS: dict[Severity, Colour] = {"info": YELLOW, "violation": ORANGE, "critical": RED}
#: Ordered so that patterns with neighbouring ids, which tend to be neighbouring lanes, differ most.
PATTERN_COLOURS: list[Colour] = [
    (195, 245, 200), (250, 205, 50), (110, 230, 120), (255, 140, 190), (215, 130, 255), (205, 235, 60),
    (255, 150, 90), (90, 235, 195), (255, 205, 220), (140, 190, 30), (250, 110, 235), (255, 235, 175),
]  # fmt: skip


def pattern_colour(pattern: Pattern) -> Colour:
    return PATTERN_COLOURS[pattern.id % len(PATTERN_COLOURS)] if pattern.allowed else RED


def legible_on(background: Colour) -> Colour:
    blue, green, red = background
    return INK if 0.11 * blue + 0.59 * green + 0.3 * red > 125 else WHITE
