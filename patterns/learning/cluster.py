"""From paths on the ground to the lanes and movements that they follow."""

from itertools import compress

import numpy as np

from patterns.ground.homography import Ground
from patterns.learning.bundle import Bundle, fit_bundle, offsets_from
from patterns.learning.repair.main_route import LEAST_PATHS, follow_traffic, on_same_road
from patterns.learning.repair.merge import merge_bundles
from patterns.learning.repair.prune import duplicates, prune
from patterns.learning.repair.split_overlapping import split_straddlers
from patterns.learning.repair.split_wide import combed
from patterns.learning.spectral import path_distances, pieces
from patterns.learning.widths import lane_widths
from patterns.matching.assign import KEEP_LANES, assign_paths
from tracepoints.polyline import normals, smoothed
from tracepoints.tracks import Bools, Floats, Ints

#: Paths clustered at once. Those that the result leaves unexplained get a further round: that finds rare lanes.
ROUND_PATHS = 600
ROUNDS = 2
#: A pattern needs this share of all paths, or else chance and tracking faults would make patterns.
LEAST_SHARE = 0.004
#: With fewer paths than this, two that agree are a pattern. From here on it takes three.
FEW_PATHS = 100
#: Most of a lane's traffic is within this many lane widths of its centre.
CORE_LANES = 0.25


def cluster_paths(paths: Floats, ground: Ground) -> list[Bundle]:
    """Bundles of (n, points, 2) paths, each with the paths that keep to it."""
    random = np.random.default_rng(0)
    least = max(2 if len(paths) < FEW_PATHS else 3, round(LEAST_SHARE * len(paths)))
    witnesses = np.sort(random.permutation(len(paths))[:ROUND_PATHS])
    bundles: list[Bundle] = []
    unexplained = np.arange(len(paths))
    for _ in range(ROUNDS):
        if len(unexplained) < least:
            break
        chosen = np.sort(random.permutation(unexplained)[:ROUND_PATHS])
        found = _first_bundles(paths, chosen, ground)
        usual_spread = _usual_spread(bundles or found)
        found = merge_bundles(found, paths, ground, usual_spread)
        if not bundles:
            usual_spread = _usual_spread(found)
        found = merge_bundles(bundles + found, paths, ground, usual_spread)
        enough = max(2, least * len(chosen) / len(unexplained))
        found = [bundle for bundle in found if len(bundle) >= enough]
        for again in range(2):
            found = merge_bundles(found, paths, ground, usual_spread) if again else found
            found = _without_manoeuvres(found, paths, witnesses, ground, usual_spread)
            found, keeps = _regather(found, paths, ground, least)
        bundles, unexplained = found, np.flatnonzero(~keeps)
    return split_straddlers(bundles if ground.scaled else combed(bundles, paths, ground), paths, ground)


def _without_manoeuvres(
    bundles: list[Bundle], paths: Floats, witnesses: Ints, ground: Ground, usual_spread: float
) -> list[Bundle]:
    """Without lane changers and wrong-way drivers, and with any lane that only the lane changers had shown."""
    core = CORE_LANES if ground.scaled else 2 * usual_spread + 1e-3 * np.ptp(paths, axis=(0, 1)).max()
    routes = {bundle: follow_traffic(bundle.line, paths[witnesses], core) for bundle in bundles}
    strays = {bundle: route for bundle, route in routes.items() if np.abs(route).max() > 2 * core}
    lanes = [bundle for bundle in bundles if bundle not in strays]
    if strays:
        lanes += _lanes_under(strays, paths, witnesses, ground, core)
        lanes = merge_bundles(lanes, paths, ground, usual_spread)
    return prune([*lanes, *strays], [False] * len(lanes) + [True] * len(strays), core, ground.scaled)


def _lanes_under(
    routes: dict[Bundle, Floats], paths: Floats, witnesses: Ints, ground: Ground, core: float
) -> list[Bundle]:
    """The lanes that the traffic follows where these bundles cross from one to another."""
    lanes = []
    for bundle, route in routes.items():
        line = smoothed(bundle.line + route[:, None] * normals(bundle.line), 7)
        offsets = offsets_from(line, paths[witnesses])
        on_it = on_same_road(line, offsets) & ((np.abs(offsets) < core).mean(axis=1) > 0.4)
        if on_it.sum() >= 2 * LEAST_PATHS:
            lanes.append(fit_bundle(paths, witnesses[on_it], line, ground, 2 * core))
    return lanes


def _first_bundles(paths: Floats, chosen: Ints, ground: Ground) -> list[Bundle]:
    distances = path_distances(paths[chosen])
    bundles = []
    for piece in pieces(distances):
        central = piece[distances[np.ix_(piece, piece)].sum(axis=1).argmin()]
        bundles.append(fit_bundle(paths, chosen[piece], paths[chosen[central]], ground))
    return bundles


def _usual_spread(bundles: list[Bundle]) -> float:
    """The median, over paths, of their bundle's spread."""
    groups = [bundle for bundle in bundles if len(bundle) > 1]
    spreads = [np.median(bundle.spread) * len(bundle) / (len(bundle) - 1) for bundle in groups]
    return float(np.median(np.repeat(spreads, [len(bundle) for bundle in groups]))) if groups else 0.0


def _regather(bundles: list[Bundle], paths: Floats, ground: Ground, least: int) -> tuple[list[Bundle], Bools]:
    """Refit each bundle to the paths nearest it, and drop those left with too few. Also: which paths keep to one."""
    if not bundles:
        return [], np.zeros(len(paths), bool)
    widths = lane_widths(bundles, ground.scaled)
    distinct = ~duplicates(bundles, widths)
    bundles, widths = list(compress(bundles, distinct)), widths[distinct]
    found = assign_paths(paths, np.array([bundle.line for bundle in bundles]), widths)
    kept = []
    for one, bundle in enumerate(bundles):
        members = np.flatnonzero(found.pattern == one)
        if found.keeps[members].sum() >= least or len(members) >= 5 * least:
            kept.append(fit_bundle(paths, members, bundle.line, ground, KEEP_LANES * widths[one]))
    return kept, found.keeps
