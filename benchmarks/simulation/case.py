"""A simulated recording with its truth, and its form on disk."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

import polars as pl

from tracepoints.atomic import atomic_path
from tracepoints.tracks import Floats, Ints, Tracks


@dataclass(frozen=True)
class Incident:
    """One true event."""

    kind: str
    vehicle: int
    """-1 for a queue."""
    start: float
    end: float
    observable: bool = True
    variant: str = ""
    """Such as "late change", "wrong exit", "fast", "slow", "reversing", "lane" or "shoulder"."""
    speed_mps: float = 0.0
    due: float | None = None
    """Seconds: when a wrong-way alarm must have been raised."""


@dataclass(frozen=True)
class Vehicle:
    """A road user that was seen."""

    label: str
    role: str
    """Either "ordinary" or what was planted."""
    entry_lane: str
    """The lane in which it left its first road."""
    exit: str
    movement: str | None
    """Its roads, as "entry>exit"; None for a pedestrian, a U-turn or a trip wholly against the traffic."""


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    tracks: Tracks
    y_axis: Literal["down", "up"]
    lane_width_m: float
    truth: list[Incident]
    vehicles: dict[int, Vehicle]
    vehicle: Ints
    """(n,) who each tracepoint really is."""
    ground_m: Floats
    """(n, 2) the true centre of its footprint, y up."""

    def save(self, path: Path) -> None:
        """Write the tracepoints as Parquet, with the rest as JSON in its metadata."""
        tracks = self.tracks
        columns = {"track_id": tracks.track_id, "time": tracks.time, "xy": tracks.xy, "box": tracks.box}
        columns |= {"vehicle": self.vehicle, "ground_m": self.ground_m}
        table = pl.DataFrame({name: column for name, column in columns.items() if column is not None})
        facts = {
            "y_axis": self.y_axis,
            "lane_width_m": self.lane_width_m,
            "frame_size": tracks.frame_size,
            "truth": [asdict(incident) for incident in self.truth],
            "vehicles": {index: asdict(vehicle) for index, vehicle in self.vehicles.items()},
        }
        with atomic_path(path) as draft:
            labels = pl.Series(tracks.label.tolist(), dtype=pl.String)
            table.with_columns(label=labels).write_parquet(draft, metadata={"case": json.dumps(facts)})

    @classmethod
    def load(cls, path: Path) -> "Case":
        columns = {column.name: column.to_numpy(writable=True) for column in pl.read_parquet(path)}
        facts = json.loads(pl.read_parquet_metadata(path)["case"])
        vehicle, ground_m = columns.pop("vehicle"), columns.pop("ground_m")
        tracks = Tracks.from_columns(**columns, frame_size=facts["frame_size"] and tuple(facts["frame_size"]))
        truth = [Incident(**incident) for incident in facts["truth"]]
        vehicles = {int(index): Vehicle(**fields) for index, fields in facts["vehicles"].items()}
        return cls(
            path.stem, tracks, facts["y_axis"], facts["lane_width_m"], truth, vehicles, vehicle, ground_m
        )
