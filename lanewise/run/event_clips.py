"""The clips that a run folder keeps of its events, so that they can be seen when the originals are gone.

Each lies in a folder named after its original's fingerprint, and is named after its milliseconds in that file.
"""

import re
from pathlib import Path

from lanewise.run.confined import inside

EVENT_CLIPS = "event-clips"
#: A clip runs from this long before an event until this long after, within the next figure of the alarm.
AROUND_S, REACH_S = 5.0, 30.0
#: From when to when.
Span = tuple[float, float]


def clip_span(start: float, raised: float, end: float, around_s: float = AROUND_S) -> Span:
    return max(start - around_s, raised - REACH_S), min(end + around_s, raised + REACH_S)


def clip_path(folder: Path, fingerprint: str, span: Span) -> Path:
    return inside(folder, EVENT_CLIPS, fingerprint, f"{round(1000 * span[0])}-{round(1000 * span[1])}.mp4")


def kept_clips(folder: Path, fingerprint: str) -> dict[Path, Span]:
    """With their seconds in the original."""
    files = inside(folder, EVENT_CLIPS, fingerprint).glob("*.mp4")
    named = ((file, re.fullmatch(r"(\d+)-(\d+)", file.stem)) for file in files)
    return {inside(folder, file): (int(ms[1]) / 1000, int(ms[2]) / 1000) for file, ms in named if ms}
