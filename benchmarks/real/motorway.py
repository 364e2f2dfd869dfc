"""Three motorway cameras of the RoadTrack data set: hours of detections, with labelled stops."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

import lanewise
from benchmarks.lanes.alarms import reversed_in_time, travels
from benchmarks.real.sheet import Alarm, alarms_of
from tracepoints.tracks import Floats
from vision.tracking.detection_tracker import track_detections

TUNED_ON, HELD_OUT = ("K211", "K295"), ("K249",)
#: Sequences are laid this far apart.
SEQUENCE_S = 1000
#: A stop that lasts the first figure should be raised within the second. Its label may begin the third late.
LEAST_STOP_S, DUE_S, EARLY_S = 20, 15, 10
#: A stop's alarm lies within its box's size and this many pixels of the box's bottom centre.
NEAR_PX = 10


@dataclass(frozen=True)
class Normal:
    hours: float
    alarms: list[Alarm]
    travelled: int
    caught: int
    """Of the tracks that travel far enough, those that raise `wrong_way` when reversed."""


@dataclass(frozen=True)
class Stops:
    labelled: int
    found: int
    well_found: int
    """Raised once, and in time."""
    others: list[Alarm]
    """Alarms that are no labelled stop's first. Only stops are labelled, so they need not be false."""


def tracked(data: Path, name: str) -> lanewise.Tracks:
    table = pl.read_parquet(data / "motorway" / f"{name}.parquet")
    boxes = table.select("left", "top", "width", "height").to_numpy()
    return track_detections(
        table["time"].to_numpy(), boxes, table["score"].to_numpy(), table["class"].to_numpy()
    )


def normal_traffic(data: Path, camera: str) -> Normal:
    tracks = tracked(data, f"{camera}-normal")
    scene, far = lanewise.learn(tracks), tracks.ids[travels(tracks)]
    alarms = [Alarm(camera, event, tracks, scene) for event in alarms_of(lanewise.detect(tracks, scene))]
    backwards = alarms_of(lanewise.detect(reversed_in_time(tracks), scene))
    caught = np.isin(far, [event.track_id for event in backwards if event.kind == "wrong_way"])
    ends_s = (
        pl.DataFrame({"t": tracks.time})
        .group_by(pl.col("t") // SEQUENCE_S)
        .agg(s=(pl.col("t") % SEQUENCE_S).max())
    )
    return Normal(ends_s["s"].sum() / 3600, alarms, len(far), int(caught.sum()))


def standing_from(tracks: lanewise.Tracks, start: float, box: Floats) -> float:
    """When a labelled stop's vehicle reached its median box. Labels begin at 10 km/h, often long before that."""
    there = (np.abs(tracks.box - box).max(axis=1) < box[2:].min() / 4) & (tracks.time >= start)
    return tracks.time[there].min(initial=np.inf)


def stops(data: Path, camera: str, learned_from: str = "stops") -> Stops:
    tracks = tracked(data, f"{camera}-stops")
    scene = lanewise.learn(tracked(data, f"{camera}-{learned_from}"))
    alarms, counts, matched = alarms_of(lanewise.detect(tracks, scene)), Counter(), set()
    for start, end, left, top, width, height in pl.read_csv(
        data / "motorway" / f"{camera}-stops.truth.csv"
    ).iter_rows():
        near = [
            number
            for number, event in enumerate(alarms)
            if event.kind == "stopped"
            and start - EARLY_S <= event.raised <= end
            and np.hypot(event.x - left - width / 2, event.y - top - height) <= max(width, height) + NEAR_PX
        ]
        # Two stopped vehicles can be near one alarm, so each takes the nearest that is free.
        free = [number for number in near if number not in matched]
        own = min(
            free,
            key=lambda n: np.hypot(alarms[n].x - left - width / 2, alarms[n].y - top - height),
            default=None,
        )
        matched.add(own)
        if end - start >= LEAST_STOP_S:
            counts["labelled"] += 1
            counts["found"] += own is not None
            if own is not None:
                same = [
                    n
                    for n in near
                    if np.hypot(alarms[n].x - alarms[own].x, alarms[n].y - alarms[own].y) < width / 2
                ]
                counts["well"] += (
                    len(same) == 1
                    and alarms[own].raised
                    <= standing_from(tracks, start, np.array([left, top, width, height])) + DUE_S
                )
    others = [
        Alarm(f"{camera} stops", event, tracks, scene) for n, event in enumerate(alarms) if n not in matched
    ]
    return Stops(counts["labelled"], counts["found"], counts["well"], others)


def report(data: Path, cameras: tuple[str, ...]) -> list[Alarm]:
    shown = []
    for camera in cameras:
        normal = normal_traffic(data, camera)
        kinds = Counter(alarm.event.kind for alarm in normal.alarms)
        print(
            f"{camera}: {normal.hours:.1f} h, {len(normal.alarms)} "
            f"alarms, {24 * len(normal.alarms) / normal.hours:.1f} "
            f"a camera-day {dict(kinds)}; reversed, {normal.caught} of {normal.travelled} caught"
        )
        for source in ("normal", "stops"):
            found = stops(data, camera, source)
            print(
                f"  scene from {source}: of {found.labelled} stops {found.found} found, {found.well_found} once and in "
                f"time; other alarms {dict(Counter(alarm.event.kind for alarm in found.others))}"
            )
        shown += normal.alarms + found.others
    return shown
