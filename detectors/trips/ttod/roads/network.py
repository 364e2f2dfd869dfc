"""Roads as a directed graph. A segment runs between two junctions, and a route is a run of segments."""

import heapq
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from tracepoints.kernel_cache import njit
from tracepoints.tracks import Floats, Ints
from tracepoints.trips import gather
from tracepoints.trips.geodesy import to_metres

#: The classes of road, by OpenStreetMap's names, with the speed limit assumed where the map has none.
CLASS_KM_H = {
    "motorway": 100,
    "trunk": 80,
    "primary": 50,
    "secondary": 50,
    "tertiary": 40,
    "residential": 30,
    "living_street": 15,
    "service": 15,
}
#: Ten times Porto's. The map matcher's table of nearby junctions then takes a gigabyte or two.
MOST_SEGMENTS = 400_000
#: Dijkstra's algorithm needs every segment to cost something.
SHORTEST_SEGMENT_M = 0.1


@dataclass(frozen=True, eq=False)
class RoadNetwork:
    """A row for each segment, sorted by tail and then by head. No two join the same junctions the same way."""

    tail: Ints
    head: Ints
    road_class: Ints
    """A position in `CLASS_KM_H`."""
    limit_km_h: Floats
    observed_km_h: Floats
    offsets: Ints
    """(segments + 1,) where each one's shape begins in `lonlat`."""
    lonlat: Floats
    origin: tuple[float, float]

    def __len__(self) -> int:
        return len(self.tail)

    @cached_property
    def xy(self) -> Floats:
        return to_metres(self.lonlat, self.origin)

    @cached_property
    def middles(self) -> Floats:
        """(segments, 2) half way between each one's ends."""
        return (self.xy[self.offsets[:-1]] + self.xy[self.offsets[1:] - 1]) / 2

    @cached_property
    def metres(self) -> Floats:
        along = np.r_[0, np.hypot(*np.diff(self.xy, axis=0).T).cumsum()]
        return np.maximum(along[self.offsets[1:] - 1] - along[self.offsets[:-1]], SHORTEST_SEGMENT_M)

    @cached_property
    def seconds(self) -> Floats:
        """At the observed speeds."""
        return self.metres / self.observed_km_h * 3.6

    @cached_property
    def exits(self) -> Ints:
        """(junctions + 1,) segments `exits[j]:exits[j + 1]` leave junction `j`."""
        return np.searchsorted(self.tail, np.arange(max(self.tail.max(), self.head.max()) + 2))

    def line(self, route: Ints) -> Floats:
        """A route's longitudes and latitudes."""
        return self.lonlat[gather(self.offsets, route)[1]]

    def towards(self, junction: int, costs: Floats, limit: float = np.inf) -> "Tree":
        """The cheapest ways to a junction, from all others within that cost."""
        order, tails, starts = self._entries
        graph = csr_array((costs[order], tails, starts), shape=(len(starts) - 1,) * 2)
        return Tree(self, *dijkstra(graph, indices=junction, return_predecessors=True, limit=limit))

    def best_route(self, route: Ints, costs: Floats) -> Ints:
        """The cheapest between the ends of this one."""
        return self.towards(self.head[route[-1]], costs, costs[route].sum() + 1).route(self.tail[route[0]])

    def ratios(self, routes: list[Ints], costs: Floats) -> Floats:
        """Each route's cost over that of the cheapest between its ends."""
        return np.array([costs[route].sum() / costs[self.best_route(route, costs)].sum() for route in routes])

    def through(self, junctions: Ints) -> Ints:
        """The route that passes these junctions, each a neighbour of the last."""
        return np.searchsorted(self._codes, junctions[:-1] * len(self.exits) + junctions[1:])

    @cached_property
    def _codes(self) -> Ints:
        return self.tail * len(self.exits) + self.head

    @cached_property
    def _entries(self) -> tuple[Ints, np.ndarray, np.ndarray]:
        order = np.argsort(self.head, kind="stable")
        starts = np.searchsorted(self.head[order], np.arange(len(self.exits)))
        return order, self.tail[order].astype(np.int32), starts.astype(np.int32)


@dataclass(frozen=True, eq=False)
class Tree:
    """The cheapest ways to one junction."""

    network: RoadNetwork
    remaining: Floats
    """(junctions,) the cost from each, or infinity."""
    onward: Ints

    def route(self, junction: int) -> Ints:
        """Empty if there is no way."""
        passed = [junction]
        while (junction := self.onward[junction]) >= 0:
            passed.append(junction)
        return self.network.through(np.array(passed, np.int64))

    def route_under(self, junction: int, dearer: Floats, limit: float) -> Ints:
        """As `route`, once some costs have risen. The old ones guide the search, so it sees few junctions."""
        network = self.network
        return network.through(_a_star(network.exits, network.head, dearer, self.remaining, junction, limit))


@njit(cache=True)
def _a_star(exits: Ints, head: Ints, costs: Floats, least: Floats, start: int, limit: float) -> Ints:
    """The junctions on the cheapest way to the one whose `least` is 0, if that costs under the limit."""
    spent, previous = np.full(len(least), np.inf), np.empty(len(least), np.int64)
    spent[start], heap = 0.0, [(least[start], start)]
    while heap:
        promise, junction = heapq.heappop(heap)
        if least[junction] == 0:
            passed = [junction]
            while passed[-1] != start:
                passed.append(previous[passed[-1]])
            return np.array(passed[::-1])
        if promise <= spent[junction] + least[junction]:
            for segment in range(exits[junction], exits[junction + 1]):
                to, cost = head[segment], spent[junction] + costs[segment]
                if cost < spent[to] and cost + least[to] < limit:
                    spent[to], previous[to] = cost, junction
                    heapq.heappush(heap, (cost + least[to], to))
    return np.empty(0, np.int64)
