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
    standing: int
    """Of the labelled, those that stand still for `LEAST_STOP_S`."""
    well_found: int
    """Of those, the ones raised once, and in time."""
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


def standing_times(tracks: lanewise.Tracks, start: float, end: float, box: Floats) -> Floats:
    """When a labelled stop's vehicle was at its median box. Labels hold from 10 km/h down, so some never stand."""
    during = tracks[(tracks.time >= start) & (tracks.time <= end)]
    return during.time[np.abs(during.box - box).max(axis=1) < box[2:].min() / 4]


def stops(data: Path, camera: str, learned_from: str = "stops") -> Stops:
    tracks = tracked(data, f"{camera}-stops")
    scene = lanewise.learn(tracked(data, f"{camera}-{learned_from}"))
    alarms, counts, matched = alarms_of(lanewise.detect(tracks, scene)), Counter(), set()
    places = np.array([complex(event.x, event.y) for event in alarms])
    for start, end, *box in pl.read_csv(data / "motorway" / f"{camera}-stops.truth.csv").iter_rows():
        left, top, width, height = box
        away = np.abs(places - complex(left + width / 2, top + height))
        during = [
            n
            for n, event in enumerate(alarms)
            if event.kind == "stopped" and start - EARLY_S <= event.raised <= end
        ]
        near = [number for number in during if away[number] <= max(width, height) + NEAR_PX]
        # Two stopped vehicles can be near one alarm, so each takes the nearest that is free.
        own = min(set(near) - matched, key=away.__getitem__, default=None)
        matched.add(own)
        if end - start < LEAST_STOP_S:
            continue
        there = standing_times(tracks, start, end, np.array(box))
        stands = len(there) > 0 and np.ptp(there) >= LEAST_STOP_S
        counts.update(labelled=1, found=own is not None, standing=int(stands))
        if stands and own is not None:
            once = (np.abs(places[near] - places[own]) < width / 2).sum() == 1
            counts["well"] += bool(once and alarms[own].raised <= there.min() + DUE_S)
    others = [
        Alarm(f"{camera} stops", event, tracks, scene) for n, event in enumerate(alarms) if n not in matched
    ]
    return Stops(counts["labelled"], counts["found"], counts["standing"], counts["well"], others)


def report(data: Path, cameras: tuple[str, ...]) -> list[Alarm]:
    shown = []
    for camera in cameras:
        normal = normal_traffic(data, camera)
        kinds = Counter(alarm.event.kind for alarm in normal.alarms)
        print(
            f"{camera}: {normal.hours:.1f} h, {len(normal.alarms)} alarms {dict(kinds)}, "
            f"{24 * len(normal.alarms) / normal.hours:.1f} a camera-day; "
            f"reversed, {normal.caught} of {normal.travelled} caught"
        )
        for source in ("normal", "stops"):
            found = stops(data, camera, source)
            print(
                f"  scene from {source}: {found.found} of {found.labelled} stops found; "
                f"{found.well_found} of the {found.standing} that stand are raised once and in time; "
                f"other alarms {dict(Counter(alarm.event.kind for alarm in found.others))}"
            )
        shown += normal.alarms + found.others
    return shown
