"""Making cases, and keeping them until the code that makes them changes."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.simulation import truth
from benchmarks.simulation.camera import View
from benchmarks.simulation.case import Case
from benchmarks.simulation.catalogue import SPLITS, Setup
from benchmarks.simulation.demand import departures
from benchmarks.simulation.scripted import add_scripted, wander
from benchmarks.simulation.simulator import build_network, drive
from benchmarks.simulation.tracker import Sightings, observe
from tracepoints.tracks import Tracks

CACHE = Path(__file__).parents[2] / "build" / "simulation"


def cases(split: str) -> Iterator[Case]:
    """The cases of "tune" or "report". Only those not yet cached need SUMO."""
    sources = sorted(Path(__file__).parent.glob("[!_]*.py"))
    version = zlib.crc32(b"".join(path.read_bytes() for path in sources if path.stem != "scoring"))
    for name, setup in SPLITS[split].items():
        path = CACHE / f"{version:08x}" / split / f"{name}.parquet"
        if not path.exists():
            generate(name, setup, seed=zlib.crc32(f"{split}/{name}".encode()) >> 1).save(path)
        yield Case.load(path)


def generate(name: str, setup: Setup, seed: int) -> Case:
    rng, layout = np.random.default_rng(seed), setup.layout
    view = View(setup.camera, layout.reach_m)
    with TemporaryDirectory() as folder:
        lanes = build_network(layout, Path(folder))
        planned = departures(layout, lanes, view, setup.vehicles, setup.congested, rng)
        trips = drive(layout, planned, view, setup.congested, Path(folder), seed)
    trips = [wander(trip, view, rng) for trip in add_scripted(trips, layout, view, rng)]
    sightings = observe(trips, view, rng)

    vehicles = {index: truth.describe(trips[index]) for index in np.unique(sightings.vehicle).tolist()}
    incidents = list(truth.queues(trips)) if layout.kind == "highway" else []
    for index in vehicles:
        incidents += truth.incidents(index, trips[index], layout, sightings.time[sightings.vehicle == index])
    incidents.sort(key=lambda incident: incident.start)

    order = np.lexsort((sightings.time, sightings.track_id))
    sightings = Sightings(*(column[order] for column in sightings))
    if setup.left_hand:
        sightings = _mirrored(sightings, setup.camera.frame_size[0])
    tracks = _tracks(sightings, [vehicles[index].label for index in sightings.vehicle.tolist()], setup)
    y_axis = "up" if setup.in_metres else "down"
    return Case(
        name, tracks, y_axis, layout.lane_width_m, incidents, vehicles, sightings.vehicle, sightings.ground_m
    )


def _mirrored(sightings: Sightings, width_px: int) -> Sightings:
    return sightings._replace(
        outline=sightings.outline[:, [2, 1, 0, 3]] * [-1, 1, -1, 1] + [width_px, 0, width_px, 0],
        ground_m=sightings.ground_m * [-1, 1],
        measured_m=sightings.measured_m * [-1, 1],
    )


def _tracks(sightings: Sightings, labels: list[str], setup: Setup) -> Tracks:
    if setup.in_metres:
        return Tracks.from_columns(sightings.track_id, sightings.time, sightings.measured_m, label=labels)
    left, top, right, bottom = sightings.outline.T
    xy, box = np.c_[(left + right) / 2, bottom], np.c_[left, top, right - left, bottom - top]
    return Tracks.from_columns(sightings.track_id, sightings.time, xy, box, labels, setup.camera.frame_size)
