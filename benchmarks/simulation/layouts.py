"""Road layouts in metres, for right-hand traffic, about the origin. Lane 0 is at the kerb."""

from dataclasses import dataclass, field
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from tracepoints.tracks import Floats

#: Roads start this far out, so that traffic has settled before it comes into view.
HIGHWAY_HALF_LENGTH_M, ARM_LENGTH_M = 320.0, 220.0
#: The usual urban limit, and a comfortable speed round an island.
URBAN_MPS, RING_MPS = 13.0, 7.5
#: Lane markings: the bearing of each turn's exit arm, anticlockwise from the entry arm.
TURN_DEG = {"R": 90, "S": 180, "L": 270}


class Edge(NamedTuple):
    """One direction of one road. Its shape is its left border."""

    source: str
    target: str
    shape: Floats
    lanes: int
    speed_mps: float


class Link(NamedTuple):
    """A lane's continuation. Only offenders take one that is not legal."""

    source: str
    source_lane: int
    target: str
    target_lane: int
    legal: bool = True


class Route(NamedTuple):
    """A way through the layout from one entry lane."""

    edges: tuple[str, ...]
    lane: int
    weight: float = 1.0


@dataclass
class Layout:
    kind: Literal["highway", "junction", "roundabout"]
    lane_width_m: float
    reach_m: float
    """Nothing is seen farther than this from the origin: a bend, trees or buildings end the view."""
    nodes: dict[str, Floats] = field(default_factory=dict)
    edges: dict[str, Edge] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    routes: list[Route] = field(default_factory=list)
    wrong_exits: list[Route] = field(default_factory=list)
    u_turns: list[Route] = field(default_factory=list)
    shoulders: list[str] = field(default_factory=list)
    """Lanes, named as SUMO does: edge_index."""
    footways: list[Floats] = field(default_factory=list)
    signals: str = "opposites"
    """Which arms have green together: "opposites", or "incoming" for one at a time."""

    def add_edge(self, name: str, edge: Edge) -> None:
        self.edges[name] = edge
        self.nodes.setdefault(edge.source, edge.shape[0])
        self.nodes.setdefault(edge.target, edge.shape[-1])

    def exits(self, edge: str, lane: int) -> set[str]:
        """The exits that an entry lane serves; none for any other lane."""
        return {route.edges[-1] for route in self.routes if (route.edges[0], route.lane) == (edge, lane)}


class Arm(NamedTuple):
    """A road that meets a junction."""

    bearing_deg: float
    markings: str
    """The turns of each approach lane from the kerb, such as "RS S L"."""
    exit_lanes: int


def highway(
    lanes: tuple[int, ...],
    speed_mps: float,
    radius_m: float = np.inf,
    shoulder: bool = False,
    lane_width_m: float = 3.6,
    median_m: float = 2.0,
    reach_m: float = 120.0,
) -> Layout:
    """A road along x, with `lanes` eastbound and, if there is a second number, westbound."""
    layout = Layout("highway", lane_width_m, reach_m)
    for name, sign, count in zip(("east", "west"), (1, -1), lanes, strict=False):
        along_m = sign * np.linspace(-HIGHWAY_HALF_LENGTH_M, HIGHWAY_HALF_LENGTH_M, 129)
        turn = along_m / radius_m
        centre = along_m[:, None] * np.sinc(turn / 2 / np.pi)[:, None] * _unit(turn / 2)
        shape = centre - sign * median_m / 2 * _unit(turn + np.pi / 2)
        split = np.argmax(sign * along_m > reach_m + 10)
        total, tail = count + shoulder, f"{name}-end"
        layout.add_edge(name, Edge(f"{name}0", f"{name}1", shape[: split + 1], total, speed_mps))
        layout.add_edge(tail, Edge(f"{name}1", f"{name}2", shape[split:], total, speed_mps))
        layout.links += [Link(name, lane, tail, lane) for lane in range(total)]
        layout.routes += [Route((name, tail), lane) for lane in range(shoulder, total)]
        layout.shoulders += [f"{name}_0", f"{tail}_0"] * shoulder
    return layout


def highway_exit(lanes: int, speed_mps: float, ramp_radius_m: float, lane_width_m: float = 3.5) -> Layout:
    """An eastbound road whose extra kerb lane leaves at the origin."""
    layout = Layout("highway", lane_width_m, 80.0)
    end = np.array([HIGHWAY_HALF_LENGTH_M, 0.0])
    turn = np.linspace(0, 150 / ramp_radius_m, 30)
    ramp = ramp_radius_m * np.c_[np.sin(turn), np.cos(turn) - 1] - [0, lanes * lane_width_m]
    layout.add_edge("east", Edge("start", "gore", np.array([-end, [0, 0]]), lanes + 1, speed_mps))
    layout.add_edge("main", Edge("gore", "end", np.array([[0, 0], end]), lanes, speed_mps))
    layout.add_edge("ramp", Edge("gore", "off", ramp, 1, speed_mps * 0.8))
    layout.links = [Link("east", 0, "ramp", 0), *(Link("east", i + 1, "main", i) for i in range(lanes))]
    layout.routes = [Route((link.source, link.target), link.source_lane) for link in layout.links]
    return layout


def junction(arms: list[Arm], signals: str, lane_width_m: float = 3.3, reach_m: float = 80.0) -> Layout:
    """A signalised junction."""
    layout = Layout("junction", lane_width_m, reach_m, {"centre": np.zeros(2)}, signals=signals)
    clear_m = max(len(arm.markings.split()) for arm in arms) * lane_width_m + 4
    for index, arm in enumerate(arms):
        _add_arm(layout, index, arm, "centre", clear_m)
        entry, markings = f"in{index}", arm.markings.split()
        for turn, target in _turns(arms, index).items():
            marked = [lane for lane, marking in enumerate(markings) if turn in marking]
            exit_edge, last = f"out{target}", arms[target].exit_lanes - 1
            for lane in range(len(markings)):
                rank = sum(other > lane if turn == "L" else other < lane for other in marked)
                target_lane = max(last - rank, 0) if turn == "L" else min(rank, last)
                route = Route((entry, exit_edge), lane, 1.0 if turn == "S" else 0.6)
                if lane in marked or lane + 1 in marked or lane - 1 in marked:
                    layout.links.append(Link(entry, lane, exit_edge, target_lane, lane in marked))
                    (layout.routes if lane in marked else layout.wrong_exits).append(route)
        if arm.exit_lanes > 1:
            layout.links.append(Link(entry, len(markings) - 1, f"out{index}", 0, legal=False))
            layout.u_turns.append(Route((entry, f"out{index}"), len(markings) - 1))
    return layout


def roundabout(bearings_deg: list[float], lanes: int, island_m: float, lane_width_m: float = 3.8) -> Layout:
    """A roundabout whose vehicles keep their lane. With two, the outer is marked "RS" and the inner "SL"."""
    outer_m = island_m + lanes * lane_width_m
    layout = Layout("roundabout", lane_width_m, outer_m + 50)
    arms = [Arm(bearing, "RSL" if lanes == 1 else "RS SL", lanes) for bearing in bearings_deg]
    count = len(arms)
    for index, arm in enumerate(arms):
        following, ring, before = (index + 1) % count, f"ring{index}", f"ring{(index - 1) % count}"
        sweep_deg = (bearings_deg[following] - arm.bearing_deg) % 360
        arc = island_m * _unit(np.radians(arm.bearing_deg + np.linspace(0, sweep_deg, 24)))
        layout.add_edge(ring, Edge(f"node{index}", f"node{following}", arc, lanes, RING_MPS))
        _add_arm(layout, index, arm, f"node{index}", outer_m + 7)
        for lane in range(lanes):
            pairs = (f"in{index}", ring), (before, ring), (before, f"out{index}")
            layout.links += [Link(source, lane, target, lane) for source, target in pairs]
        for (turn, target), lane in product(_turns(arms, index).items(), range(lanes)):
            rings = (f"ring{(index + step) % count}" for step in range((target - index) % count))
            route = Route((f"in{index}", *rings, f"out{target}"), lane, 1.0 if turn == "S" else 0.7)
            (layout.routes if turn in arm.markings.split()[lane] else layout.wrong_exits).append(route)
    return layout


def _turns(arms: list[Arm], index: int) -> dict[str, int]:
    """The arm that each possible turn leads to."""
    return {
        turn: target
        for (turn, angle_deg), (target, arm) in product(TURN_DEG.items(), enumerate(arms))
        if abs((arm.bearing_deg - arms[index].bearing_deg) % 360 - angle_deg) < 45
    }


def _add_arm(layout: Layout, index: int, arm: Arm, node: str, crossing_m: float) -> None:
    """An approach and an exit either side of a 1 m median, and two pavements joined by a crossing."""
    outward, left = _unit(np.radians(arm.bearing_deg + np.array([0, 90])))
    axis = np.array([layout.nodes[node], ARM_LENGTH_M * outward])
    lanes = len(arm.markings.split())
    layout.add_edge(f"in{index}", Edge(f"from{index}", node, axis[::-1] + left / 2, lanes, URBAN_MPS))
    layout.add_edge(f"out{index}", Edge(node, f"to{index}", axis - left / 2, arm.exit_lanes, URBAN_MPS))
    kerb_in, kerb_out = lanes * layout.lane_width_m + 2, -arm.exit_lanes * layout.lane_width_m - 2
    far_m = layout.reach_m + 2
    corners = [(far_m, kerb_in), (crossing_m, kerb_in), (crossing_m, kerb_out), (far_m, kerb_out)]
    layout.footways.append(np.array(corners) @ np.array([outward, left]))


def _unit(angle: Floats) -> Floats:
    return np.stack([np.cos(angle), np.sin(angle)], axis=-1)
