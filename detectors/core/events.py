"""What a rule reports."""

from dataclasses import dataclass, field
from typing import Literal

Severity = Literal["info", "violation", "critical"]
NO_PATTERN = "none"


@dataclass
class Event:
    """One incident. Its rule keeps `end` up to date for as long as the incident lasts."""

    kind: str
    severity: Severity
    track_id: int | str
    """The road user at fault; for a queue, the one that completed it."""
    start: float
    """Seconds: when the behaviour began."""
    raised: float
    """Seconds: when the alarm fired."""
    end: float
    x: float
    y: float
    from_pattern: int | None = None
    to_pattern: int | None = None
    sequence: str = ""
    """The signed patterns that the track passed through, such as "3+ 1+"."""
    probabilities: list[tuple[float, dict[int | str, float]]] = field(default_factory=list)
    """Evidence: at each time, the probability of driving along each pattern's lane, by its id; of driving against
    one, as "3-", or against traffic that is on none, as "-"; and of being on `NO_PATTERN`."""
    confidence: float = 1.0
    """From 0 to 1: the figure that raised it."""
