"""An OpenStreetMap file as a directed graph of junctions, to drive simulated trips on."""

import gzip
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import osmium
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from tracepoints.tracks import Floats, Ints
from tracepoints.trips.geodesy import middle_of, to_metres

KM_H = {"motorway": 80, "trunk": 65, "primary": 45, "secondary": 40, "tertiary": 35}
MINOR_KM_H = 22
#: A made-up town has this many streets each way, about this far apart. Every fifth is a main road.
STREETS, BLOCK_DEGREES = 45, 0.0015


@dataclass
class Roads:
    """Edges are sorted by tail and then by head."""

    lonlat: Floats
    xy: Floats
    tail: Ints
    head: Ints
    metres: Floats
    seconds: Floats
    """In free flow."""

    def tree(self, seconds: Floats, source: int, backwards: bool = False) -> Ints:
        """Each junction's neighbour on its quickest way from the source or, `backwards`, to it."""
        starts = np.searchsorted(self.tail, np.arange(len(self.xy) + 1))
        graph = csr_array((seconds, self.head, starts), shape=(len(self.xy),) * 2)
        return dijkstra(graph.T if backwards else graph, indices=source, return_predecessors=True)[1]

    def __post_init__(self) -> None:
        self._codes = self.tail * len(self.xy) + self.head

    def edges(self, route: Ints) -> Ints:
        return np.searchsorted(self._codes, route[:-1] * len(self.xy) + route[1:])

    def length_m(self, route: Ints) -> float:
        return float(self.metres[self.edges(route)].sum())


def route_to(tree: Ints, junction: int) -> Ints:
    """From the tree's source."""
    route = [junction]
    while (junction := tree[junction]) >= 0:
        route.append(junction)
    return np.array(route[::-1], np.int64)


def read_roads(path: Path) -> Roads:
    """The largest part in which every junction can be reached from every other.

    It reads the file itself, private roads and all, so that no change to the product moves the simulated towns.
    """
    with gzip.open(path) as stream:
        root = ElementTree.parse(stream).getroot()
    nodes = {node.get("id"): row for row, node in enumerate(root.iter("node"))}
    lonlat = np.array([(node.get("lon"), node.get("lat")) for node in root.iter("node")], float)
    xy = to_metres(lonlat, middle_of(lonlat))
    ways = [
        ([nodes[nd.get("ref")] for nd in way.iter("nd")], {t.get("k"): t.get("v") for t in way.iter("tag")})
        for way in root.iter("way")
    ]
    uses = Counter(node for line, _ in ways for node in [*line, line[0], line[-1]])
    edges = {}
    for line, tags in ways:
        km_h = KM_H.get(str(tags.get("highway")).removesuffix("_link"), MINOR_KM_H)
        one_way = tags.get("oneway") in ("yes", "-1") or tags.get("junction") == "roundabout"
        line = line[::-1] if tags.get("oneway") == "-1" else line
        along = np.r_[0, np.hypot(*np.diff(xy[line], axis=0).T).cumsum()]
        for i, j in pairwise(k for k, node in enumerate(line) if uses[node] > 1):
            metres = max(along[j] - along[i], 0.1)
            for ends in [(line[i], line[j])] + [(line[j], line[i])] * (not one_way):
                edges[ends] = metres, metres / km_h * 3.6
    ends, costs = np.array(sorted(edges)), np.array([edges[key] for key in sorted(edges)])
    graph = csr_array((costs[:, 0], tuple(ends.T)), shape=(len(xy),) * 2)
    part = connected_components(graph, connection="strong")[1]
    inside = part == np.bincount(part).argmax()
    kept = inside[ends].all(axis=1)
    return Roads(lonlat[inside], xy[inside], *(np.cumsum(inside) - 1)[ends[kept]].T, *costs[kept].T)


def write_grid(path: Path, seed: int) -> Path:
    """A made-up town of crooked streets, on the equator."""
    nodes = np.arange(1, STREETS**2 + 1).reshape(STREETS, STREETS)
    blocks = np.argwhere(nodes) + np.random.default_rng(seed).uniform(-0.3, 0.3, (nodes.size, 2))
    with osmium.SimpleWriter(path, overwrite=True) as writer:
        for node, lonlat in enumerate((BLOCK_DEGREES * blocks + (30, 0)).tolist(), 1):
            writer.add_node(osmium.osm.mutable.Node(id=node, location=lonlat))
        for way, street in enumerate(np.r_[nodes, nodes.T].tolist(), 1):
            tags = {"highway": "residential" if way % 5 else "secondary"}
            writer.add_way(osmium.osm.mutable.Way(id=way, nodes=street, tags=tags))
    return path
