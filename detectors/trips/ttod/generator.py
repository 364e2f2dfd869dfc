"""Routes made by Dijkstra's algorithm: the paper's outliers, ordinary ones like them, and simulated traffic."""

from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np
from scipy.spatial import KDTree

from detectors.trips.ttod.roads.network import RoadNetwork
from tracepoints.tracks import Bools, Floats, Ints

#: A new route's length over that of the trip that it was made from. Between the two, either name would do.
DETOUR_FACTORS, ORDINARY_FACTORS = (1.3, 2.0), (0.0, 1.1)
#: Drivers weigh time against length, and misjudge each segment by a log-normal factor with a sigma up to this.
TASTES, WIDEST_SIGMA = 24, 0.8
#: A trip keeps up to this share of its own route at either end.
KEPT_SHARE = 0.3
#: A closure's radius as a share of the stretch that is re-routed, and how many are tried.
CLOSURE_SHARES, MOST_CLOSURES = (0.02, 0.25), 12
#: Closures keep this clear of the stretch's ends, or there would seldom be any way left.
CLEARANCE_M = 150.0
#: Simulated trips: how many share a destination, their lengths, and the share that call somewhere on the way.
TRIPS_PER_PLACE, SIMULATED_M, CALLING_SHARE = 12, (800.0, 7000.0), 0.35
#: A trip this many times as roundabout as the median one may be a detour itself, and is no example of either.
SUSPECT_FACTOR = DETOUR_FACTORS[0]
#: Routes made of each kind to learn from.
EXAMPLES = 400


class Generator:
    def __init__(self, network: RoadNetwork, seed: int) -> None:
        self.network, self.rng = network, np.random.default_rng(seed)
        haste, sigma = self.rng.random((2, TASTES, 1))
        pace = network.seconds / network.metres
        misjudged = self.rng.lognormal(0, WIDEST_SIGMA * sigma, (TASTES, len(network)))
        self.tastes = network.metres * (pace / np.median(pace)) ** haste * misjudged
        self._places, self._index = network.middles @ (1, 1j), KDTree(network.middles)

    def rerouted(self, route: Ints, factors: tuple[float, float]) -> Ints | None:
        """Close roads on the way, and drive round them, until the length is within these factors of the route's."""
        network, rng = self.network, self.rng
        leave, spare = (rng.uniform(0, KEPT_SHARE, 2) * len(route)).astype(int)
        before, way, after = np.split(route, (leave, len(route) - spare))
        start, end, stretch_m = network.tail[way[0]], network.head[way[-1]], network.metres[way].sum()
        least, most = np.multiply(factors, network.metres[route].sum())
        costs, places = self.tastes[rng.integers(TASTES)], self._places
        limit = costs[way].sum() + 2 * (most - network.metres[route].sum()) + stretch_m
        tree, ends = network.towards(end, costs, limit), places[way[[0, -1]], None]
        for _ in range(MOST_CLOSURES):
            if not len(closable := way[np.abs(places[way] - ends).min(axis=0) > CLEARANCE_M]):
                break
            centre, radius_m = rng.choice(closable), rng.uniform(*CLOSURE_SHARES) * stretch_m
            near = np.array(self._index.query_ball_point(network.middles[centre], radius_m))
            clear_m = CLEARANCE_M + np.abs(places[near] - places[centre]) / 2
            fewer = costs.copy()
            fewer[near[np.abs(places[near] - ends).min(axis=0) > clear_m]] = np.inf
            around = tree.route_under(start, fewer, limit)
            metres = network.metres[whole := np.r_[before, around, after]].sum()
            if len(around) and metres <= most:
                if metres >= least:
                    return whole
                way, costs = around, fewer
        return None

    def variants(self, routes: list[Ints], factors: tuple[float, float], count: int) -> list[Ints]:
        """Up to that many, made from the routes in turn."""
        turns = islice(cycle(self.rng.permutation(len(routes))), 2 * count)
        made = (self.rerouted(routes[row], factors) for row in turns)
        return list(islice((route for route in made if route is not None), count))

    def traffic(self, count: int, among: Bools | None = None) -> list[Ints]:
        """Up to that many simulated trips, which start and end on the segments marked, or on any."""
        network, rng, routes = self.network, self.rng, list[Ints]()
        segments = np.arange(len(network)) if among is None else np.flatnonzero(among)
        places = self._places[segments]
        for end in rng.integers(len(segments), size=count):
            apart, costs = np.abs(places - places[end]), self.tastes[rng.integers(TASTES)]
            near = segments[(apart > SIMULATED_M[0]) & (apart < rng.uniform(*SIMULATED_M))]
            if len(routes) >= count:
                break
            if not len(near):
                continue
            call, *starts = network.tail[rng.choice(near, TRIPS_PER_PLACE + 1)]
            to_end, to_call = (network.towards(j, costs) for j in (network.head[segments[end]], call))
            for start in starts:
                calls = rng.random() < CALLING_SHARE
                legs = [to_call.route(start), to_end.route(call)] if calls else [to_end.route(start)]
                if all(map(len, legs)) and network.tail[legs[0][0]] != network.head[legs[-1][-1]]:
                    routes.append(np.concatenate(legs))
        return routes[:count]


@dataclass(frozen=True)
class Examples:
    """What a region's detector learns from. Nobody labelled any of it."""

    driven: list[Ints]
    ordinary: list[Ints]
    """Made as the detours are, so that being made is no sign of a detour."""
    detours: list[Ints]

    @classmethod
    def of(cls, network: RoadNetwork, routes: list[Ints], seed: int) -> "Examples":
        ratios = np.array([network.ratios(routes, costs) for costs in (network.metres, network.seconds)])
        usual = (ratios <= SUSPECT_FACTOR * np.median(ratios, axis=1, keepdims=True)).any(axis=0)
        driven, generator = [routes[row] for row in np.flatnonzero(usual)], Generator(network, seed)
        return cls(
            driven, *(generator.variants(driven, f, EXAMPLES) for f in (ORDINARY_FACTORS, DETOUR_FACTORS))
        )

    @property
    def routes(self) -> list[Ints]:
        return self.driven + self.ordinary + self.detours

    @property
    def labels(self) -> Bools:
        return np.arange(len(self.routes)) >= len(self.routes) - len(self.detours)

    @property
    def weights(self) -> Floats:
        """They add up to 1. The detours have half, and the other two kinds a quarter each."""
        sizes = np.array([len(self.driven), len(self.ordinary), len(self.detours)])
        return np.repeat((0.25, 0.25, 0.5) / np.maximum(sizes, 1), sizes)
