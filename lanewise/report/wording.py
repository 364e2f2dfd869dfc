"""An event as a plain sentence."""

import json
import sqlite3
from dataclasses import dataclass
from datetime import datetime

from detectors.core.events import Severity
from lanewise.inputs import printable
from lanewise.render.captions import BLAMELESS_KINDS, offender_name, title
from lanewise.run.camera_record import CameraRecord
from lanewise.store import Store
from lanewise.store.verdicts import Verdict, unmatched_verdicts
from lanewise.times.wall_clock import clock

#: What each kind's road user did. A kind with two patterns uses the second wording.
DEEDS = {
    "wrong_way": ("drove the wrong way in {origin} for {lasted}", None),
    "lane_change": ("left {origin}", "changed lane from {origin} to {target}"),
    "guide_lane": ("did not follow the guide lane {origin}", "broke a guide lane, from {origin} to {target}"),
    "u_turn": ("made a U-turn from {origin}", "made a U-turn from {origin} into {target}"),
    "stopped": ("stood for {lasted} in or beside {origin}, with no queue ahead", None),
    "queue": ("queued for {lasted} in {origin}", None),
    "pedestrian": ("was on the carriageway of {origin} for {lasted}", None),
    "off_pattern": (
        "drove where traffic does not, near {origin}",
        "went from {origin} to the exit of {target}, which is unusual or not allowed",
    ),
}


@dataclass(frozen=True)
class Told:
    """An event, as the page and the report tell it. Times are seconds on its camera's timeline."""

    event_id: str
    camera: str
    kind: str
    title: str
    severity: Severity
    sentence: str
    start: float
    raised: float
    end: float
    clock: datetime | None
    """The camera's wall clock at `start`."""
    x: float
    y: float
    offender: str | None
    """A track's id."""
    who: str
    """Such as "Car 12"."""
    speed_kmh: float | None
    from_pattern: int | None
    to_pattern: int | None
    sequence: str
    confidence: float | None
    """From 0 to 1: the figure that raised it. None in a run from before version 0.3."""
    verdict: Verdict | None
    note: str
    given_by: str
    """Who last changed the verdict."""
    verdict_revision: str
    note_revision: str
    suppressed: str | None
    """The reason why its alert was held back."""

    @property
    def when(self) -> str:
        return f"{self.clock:%Y-%m-%d %H:%M:%S}" if self.clock else clock(self.start)


@dataclass(frozen=True)
class Unmatched:
    """A verdict or a note whose incident no event now shows."""

    title: str
    where: str
    verdict: Verdict | None
    note: str
    given_by: str


def unmatched(store: Store) -> list[Unmatched]:
    def where(said: sqlite3.Row) -> str:
        if said["source"]:
            return f"{clock(said['source_start'])} in {printable(json.loads(said['source']))}"
        return f"{clock(said['start_unix'] or said['start'])} on {said['camera']}"

    return [
        Unmatched(title(said["kind"]), where(said), said["verdict"], said["note"], said["given_by"])
        for said in unmatched_verdicts(store)
    ]


def told(row: sqlite3.Row, record: CameraRecord) -> Told:
    """`row` is from `one_event`."""
    same = {name: value for name, value in dict(row).items() if name in Told.__dataclass_fields__}
    return Told(
        **same,
        title=title(row["kind"]),
        sentence=_sentence(row, {pattern.id: pattern.name for pattern in record.scene.patterns}),
        who=_who(row),
        clock=record.wall_clock(row["start"]),
        offender=None if row["kind"] in BLAMELESS_KINDS else str(row["track_id"]),
    )


def duration(seconds: float) -> str:
    """
    >>> duration(0.64), duration(42.4), duration(600), duration(9000)
    ('0.6 s', '42 s', '10 min', '2.5 h')
    """
    for limit, size, unit in (100, 1, "s"), (6000, 60, "min"), (360_000, 3600, "h"):
        if seconds < limit:
            return f"{seconds / size:.2g} {unit}" if seconds >= 1 else f"{seconds:.1f} s"
    return f"{seconds / 86400:.0f} days"


def _who(row: sqlite3.Row) -> str:
    if row["kind"] in BLAMELESS_KINDS:
        return "Traffic"
    name = offender_name(row["kind"], row["class"], row["track_id"])
    return name[0].upper() + name[1:]


def _sentence(row: sqlite3.Row, names: dict[int, str]) -> str:
    origin, target = row["from_pattern"], row["to_pattern"]
    one, two = DEEDS.get(row["kind"], ("was flagged in {origin}", None))
    deed = (two if two and target not in (None, origin) else one).format(
        origin=f"“{names[origin]}”" if origin in names else "the road",
        target=f"“{names[target]}”" if target in names else "another lane",
        lasted=duration(row["end"] - row["start"]),
    )
    moved = row["kind"] not in BLAMELESS_KINDS and (row["speed_kmh"] or 0) >= 1
    speed = f", at {row['speed_kmh']:.0f} km/h" if moved else ""
    return f"{_who(row)} {deed}{speed}."
