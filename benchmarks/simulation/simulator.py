"""Running SUMO, through files."""

import subprocess
from importlib import import_module
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np
import polars as pl
from scipy.ndimage import gaussian_filter1d

from benchmarks.simulation.camera import View
from benchmarks.simulation.demand import CONGESTION_S, DURATION_S, OFFENDER, Departure
from benchmarks.simulation.layouts import Layout
from benchmarks.simulation.trips import STEP_S, Trip
from tracepoints.tracks import Floats

#: SUMO steers in straight segments; this rounds their corners.
STEERING_S = 0.3
#: A congested road's speed limit alternates, which gives stop-and-go waves: (seconds, metres a second).
STOP_AND_GO = ((0, 0.1), (45, 3.0))
WAVE_S = 60.0

_NO_CHANGING = {"changeLeft": "authority", "changeRight": "authority"}


def build_network(layout: Layout, folder: Path) -> dict[str, Floats]:
    """Write the network into `folder`, and return each lane's centre line."""
    nodes, edges, links = Element("nodes"), Element("edges"), Element("connections")
    for name, (x, y) in layout.nodes.items():
        signalised = name == "centre"
        _add(nodes, "node", id=name, x=x, y=y, type="traffic_light" if signalised else "priority")
    rings = [name for name in layout.edges if name.startswith("ring")]
    for name, edge in layout.edges.items():
        shape = " ".join(f"{x:.3f},{y:.3f}" for x, y in edge.shape)
        ends = {"from": edge.source, "to": edge.target, "numLanes": edge.lanes, "speed": edge.speed_mps}
        element = _add(edges, "edge", id=name, shape=shape, width=layout.lane_width_m, **ends)
        if f"{name}_0" in layout.shoulders:
            _add(element, "lane", index=0, allow=OFFENDER, width=3.0)
        for index in range(edge.lanes if name in rings else 0):
            _add(element, "lane", index=index, **_NO_CHANGING)
    if rings:
        _add(
            edges, "roundabout", edges=" ".join(rings), nodes=" ".join(layout.edges[r].source for r in rings)
        )
    for link in layout.links:
        ends = {
            "from": link.source,
            "to": link.target,
            "fromLane": link.source_lane,
            "toLane": link.target_lane,
        }
        _add(links, "connection", **ends, **_NO_CHANGING, **({} if link.legal else {"allow": OFFENDER}))
    for root in nodes, edges, links:
        ElementTree.ElementTree(root).write(folder / f"{root.tag}.xml")
    _run(
        "netconvert -n nodes.xml -e edges.xml -x connections.xml -o net.xml --no-turnarounds"
        " --offset.disable-normalization --junctions.internal-link-detail 16 --default.junctions.radius 7"
        f" --tls.layout {layout.signals} --tls.default-type actuated --tls.max-dur 35",
        folder,
    )
    return {
        lane.attrib["id"]: np.array([point.split(",") for point in lane.attrib["shape"].split()], float)
        for lane in ElementTree.parse(folder / "net.xml").iter("lane")
    }


def drive(
    layout: Layout, planned: list[Departure], view: View, congested: bool, folder: Path, seed: int
) -> list[Trip]:
    """Drive the departures over the network in `folder`."""
    _write_routes(planned, folder / "routes.xml")
    _write_speed_limits(layout, congested, folder / "limits.xml")
    _run(
        f"sumo -n net.xml -r routes.xml -a limits.xml --seed {seed} --step-length {STEP_S} --no-step-log"
        f" --end {2 * DURATION_S} --lanechange.duration 4 --time-to-teleport -1 --collision.action none"
        " --ignore-junction-blocker 10"
        " --fcd-output fcd.csv --fcd-output.attributes x,y,angle,speed,lane,posLat --precision 3",
        folder,
    )
    table = pl.read_csv(folder / "fcd.csv", separator=";", infer_schema_length=None)
    table = table.rename(lambda name: name.partition("_")[2]).drop_nulls("id")
    if table["time"].max() >= 2 * DURATION_S - 1:
        raise RuntimeError("the traffic is gridlocked")
    return [
        _trip(planned[int(index)], rows, view) for (index,), rows in table.group_by("id", maintain_order=True)
    ]


def _trip(departure: Departure, rows: pl.DataFrame, view: View) -> Trip:
    heading = gaussian_filter1d(np.unwrap(np.radians(90 - rows["angle"].to_numpy())), STEERING_S / STEP_S)
    bumper = gaussian_filter1d(rows["x", "y"].to_numpy(), STEERING_S / STEP_S, axis=0, mode="nearest")
    xy_m = bumper - departure.body.size_m[0] / 2 * np.c_[np.cos(heading), np.sin(heading)]
    time, speed_mps, offset_m = rows["time", "speed", "posLat"].to_numpy().T
    lane, seen = rows["lane"].to_numpy().astype(str), view.sees(xy_m, heading, departure.body.size_m)
    motion = time, xy_m, heading, speed_mps, lane, offset_m
    return Trip(
        departure.role,
        departure.body,
        *motion,
        seen,
        str(departure.stops[0]["lane"]) if departure.role == "stop" else "",
    )


def _write_routes(planned: list[Departure], path: Path) -> None:
    routes = Element("routes")
    for index, departure in enumerate(planned):
        _add(routes, "vType", id=index, **departure.driver)
        start = {
            "depart": f"{departure.time_s:.1f}",
            "departLane": departure.route.lane,
            "departSpeed": "max",
        }
        vehicle = _add(routes, "vehicle", id=index, type=index, **start)
        _add(vehicle, "route", edges=" ".join(departure.route.edges))
        for stop in departure.stops:
            _add(vehicle, "stop", **stop)
    ElementTree.ElementTree(routes).write(path)


def _write_speed_limits(layout: Layout, congested: bool, path: Path) -> None:
    """Congestion starts just beyond the view of the first route, and backs up into it."""
    limits = Element("additional")
    if congested:
        name = layout.routes[0].edges[-1]
        lanes = " ".join(f"{name}_{index}" for index in range(layout.edges[name].lanes))
        sign = _add(limits, "variableSpeedSign", id="jam", lanes=lanes)
        for wave_s in np.arange(*CONGESTION_S, WAVE_S):
            for after_s, speed_mps in STOP_AND_GO:
                _add(sign, "step", time=wave_s + after_s, speed=speed_mps)
        _add(sign, "step", time=CONGESTION_S[1], speed=layout.edges[name].speed_mps)
    ElementTree.ElementTree(limits).write(path)


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def _run(command: str, folder: Path) -> None:
    program, *arguments = command.split()
    binary = Path(import_module("sumo").SUMO_HOME, "bin", program)
    quiet = ["--xml-validation", "never", "--no-warnings"]
    subprocess.run([binary, *arguments, *quiet], cwd=folder, check=True, stdout=subprocess.DEVNULL)
