"""Events as rows: for the store, and for events.csv."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from detectors.core.events import Event
from lanewise.footage import Footage, Source, source_at
from lanewise.inputs import printable
from patterns.ground.calibration import speeds_kmh
from patterns.scene.model import Scene

#: In the order of the store's table.
EVENT_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(("event_id", "camera", "track_id", "kind", "severity"), pl.String),
    **dict.fromkeys(("start", "raised", "end", "start_unix", "x", "y"), pl.Float64),
    **dict.fromkeys(("from_pattern", "to_pattern"), pl.Int64),
    **{"sequence": pl.String, "class": pl.String, "speed_kmh": pl.Float64, "probabilities": pl.String},
    "confidence": pl.Float64,
}
#: What reviewing adds to events.csv.
VERDICT_COLUMNS = ("verdict", "note", "verdict_by", "verdict_utc")


def event_id(camera: str, event: Event) -> str:
    """The same whenever the same footage raises the same event. It starts with a letter, so it is no number."""
    key = json.dumps([camera, event.kind, str(event.track_id), round(event.raised, 3)])
    return "e" + hashlib.sha256(key.encode()).hexdigest()[:15]


def event_table(events: Sequence[Event], footage: Footage, scene: Scene) -> pl.DataFrame:
    """`footage` holds the events' tracks and sources; it need not hold any others."""
    tracks, metres = footage.tracks, scene.metres
    position = {track: number for number, track in enumerate(tracks.ids.tolist())}
    classes, covering = (
        tracks.classes,
        source_at(footage.sources, np.array([event.start for event in events])),
    )
    rows = []
    for event, source in zip(events, covering, strict=True):
        number, speed = position.get(event.track_id), None
        if metres and number is not None:
            track = tracks[tracks.offsets[number] : tracks.offsets[number + 1]]
            speed = round(float(np.interp(event.raised, track.time, speeds_kmh(track, metres))), 1)
        clock = footage.sources[source].wall_clock(event.start)
        rows.append(
            vars(event)
            | {"event_id": event_id(footage.camera, event), "camera": footage.camera, "speed_kmh": speed}
            | {"start_unix": clock.timestamp() if clock and clock.tzinfo else None}
            | {"class": None if number is None else classes[number]}
            | {"probabilities": json.dumps(event.probabilities, separators=(",", ":"))}
        )
    ids = pl.Int64 if tracks.track_id.dtype.kind == "i" else pl.String
    return pl.DataFrame(rows, EVENT_COLUMNS | {"track_id": ids})


def events_csv(table: pl.DataFrame, scene: Scene, sources: Sequence[Source], detector: str) -> pl.DataFrame:
    """The columns of events.csv, from one camera's `event_table`."""
    names = {pattern.id: pattern.name for pattern in scene.patterns}
    covering = [sources[number] for number in source_at(sources, table["start"].to_numpy())]
    files = [source.path and printable(source.path.name) for source in covering]
    started = (pl.col("start_unix") * 1000).round().cast(pl.Int64).cast(pl.Datetime("ms"))
    return table.select(
        *("event_id", "camera", "track_id", "kind", "severity"),
        pl.col("start", "raised", "end").round(3),
        started.dt.strftime("%Y-%m-%dT%H:%M:%S%.3fZ").alias("start_utc"),
        pl.col("x", "y").round_sig_figs(9),
        *("from_pattern", "to_pattern", "sequence"),
        *(
            pl.col(f"{side}_pattern")
            .replace_strict(names, default=None)
            .cast(pl.String)
            .alias(f"{side}_name")
            for side in ("from", "to")
        ),
        *("class", "speed_kmh"),
        source=pl.Series(files, dtype=pl.String),
        source_start=(pl.col("start") - pl.Series([s.shift_s for s in covering], dtype=pl.Float64)).round(3),
        detector=pl.lit(detector or None, pl.String),
        confidence=pl.col("confidence").round(3),
    )
