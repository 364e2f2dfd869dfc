"""Tracks to scene."""

from typing import NamedTuple

import numpy as np

from patterns.ground.homography import Ground
from patterns.ground.horizon import fit_horizon
from patterns.ground.perspective import fit_ground
from patterns.learning.bundle import Bundle
from patterns.learning.cluster import cluster_paths
from patterns.learning.guide_zones import guide_zones
from patterns.learning.repair.minor_patterns import without_shadows
from patterns.learning.repair.refit import polished
from patterns.learning.usage import free_speed, running_against
from patterns.learning.usual_zones import footways, waiting_zones
from patterns.learning.widths import lane_widths
from patterns.matching.assign import assign_paths
from patterns.matching.centring import box_lift, centred
from patterns.matching.vehicles import assign_to_road, moving
from patterns.road.beside import STATIONS
from patterns.road.lanes import thin_patterns
from patterns.road.layout import Road
from patterns.road.names import pattern_names
from patterns.road.relations import relations
from patterns.scene.model import TRUSTED_COUNT, Pattern, Scene, Zone
from tracepoints.paths import Paths, paths_of
from tracepoints.tracks import Bools, Floats, Ints, Tracks

#: With fewer moving vehicles than this, no lane is learned.
LEAST_VEHICLES = 8
#: Tracks learned from. More would add time and no accuracy; they still count as support.
MOST_TRACKS = 4000
#: Which patterns are thin decides ties between them, and so their counts. That settles within this many rounds.
RECOUNTS = 3


class _Traffic(NamedTuple):
    tracks: Tracks
    paths: Paths
    vehicles: Bools
    """Which of the paths are those of moving vehicles."""
    chosen: Ints
    """The vehicles that are learned from."""


def learn_scene(tracks: Tracks, blank: Scene | None = None) -> Scene:
    """Learn patterns and zones. `blank` gives what traffic cannot: the y axis, north, a calibration."""
    scene = (blank or Scene()).model_copy(deep=True)
    scene.frame_size = tracks.frame_size
    scene.units = "pixels" if tracks.frame_size or tracks.box is not None else "input"
    paths = paths_of(tracks)
    vehicles = moving(tracks, paths) & ~tracks.on_foot
    chosen = np.sort(np.random.default_rng(0).permutation(np.flatnonzero(vehicles))[:MOST_TRACKS])
    if len(chosen) < LEAST_VEHICLES:
        return _too_quiet(scene, vehicles)
    if (fitted := fit_ground(tracks, paths[chosen])).scaled:
        scene.perspective, scene.box_lift = _as_rows(fitted.matrix), box_lift(tracks, fitted.matrix)
        tracks = centred(tracks, scene)
        paths = paths_of(tracks)
    traffic = _Traffic(tracks, paths, vehicles, chosen)
    _find_lanes(scene, traffic)
    pattern = _measure_use(scene, traffic)
    if not any(learned.trusted for learned in scene.patterns):
        return _too_quiet(scene, vehicles)
    road = Road(scene.patterns, scene.ground)  # now with its counts
    scene.zones += _zones(road, traffic, pattern)
    scene.patterns = _named(road, scene)
    scene.relations = relations(Road(scene.patterns, scene.ground))
    return scene


def _find_lanes(scene: Scene, traffic: _Traffic) -> None:
    """Give the scene its patterns, and a perspective if only they can show one."""
    tracks, sample = traffic.tracks, traffic.paths[traffic.chosen]
    ground = scene.ground if scene.ground.scaled else fit_horizon(tracks, sample) or Ground()
    bundles = cluster_paths(ground.of(sample.xy), ground)
    whole = tracks[tracks.per_point(np.isin(np.arange(len(traffic.paths)), traffic.chosen))]
    if not (bundles := without_shadows(polished(bundles, whole, ground), ground)):
        return
    widths = lane_widths(bundles, ground.scaled)
    scene.patterns = _patterns(bundles, widths, ground)
    if not ground.scaled and ground.matrix[2, :2].any():  # the lanes give the horizon's ground a scale
        lane = np.median(np.repeat(widths, list(map(len, bundles)), axis=0))
        scene.perspective = _as_rows(ground.matrix / np.array([[lane], [lane], [1]]))


def _measure_use(scene: Scene, traffic: _Traffic) -> Ints:
    """Give the patterns their counts and speeds. Returns the position of each path's pattern, or -1."""
    tracks, paths, vehicles, chosen = traffic
    for _ in range(RECOUNTS):
        road = Road(scene.patterns, scene.ground)
        pattern = assign_to_road(road, paths, vehicles)
        for one, learned in enumerate(scene.patterns):
            learned.count = int((pattern == one).sum())
        if (thin_patterns(scene.patterns) == road.thin).all():
            break
    sample = road.ground.of(paths.xy[chosen])
    strays = sample[~assign_paths(sample, road.lines, road.widths).keeps]
    for one, learned in enumerate(scene.patterns):
        learned.against = round(running_against(road, one, strays) * vehicles.sum() / len(chosen))
        learned.lanes_per_s = free_speed(road, one, tracks, _some(paths, pattern == one))
    return pattern


def _zones(road: Road, traffic: _Traffic, pattern: Ints) -> list[Zone]:
    tracks, paths, vehicles, chosen = traffic
    standing = _some(paths, ~vehicles & ~tracks.on_foot)
    waiting = waiting_zones(road, tracks, paths[chosen], pattern[chosen], standing)
    return guide_zones(road) + waiting + footways(road, _some(paths, tracks.on_foot))


def _named(road: Road, scene: Scene) -> list[Pattern]:
    """The patterns that more than one vehicle followed, numbered by name, with through lanes first."""
    for learned, name in zip(scene.patterns, pattern_names(road, scene), strict=True):
        learned.name = name
    kept = sorted((p for p in scene.patterns if p.count > 1), key=lambda p: ("," in p.name, p.name))
    return [learned.model_copy(update={"id": number}) for number, learned in enumerate(kept, 1)]


def _too_quiet(scene: Scene, vehicles: Bools) -> Scene:
    notice = (
        f"Too little traffic to learn patterns: {vehicles.sum()} moving vehicles, where it takes {LEAST_VEHICLES}, "
        f"with {TRUSTED_COUNT} in one lane. No rule can apply."
    )
    return scene.model_copy(update={"patterns": [], "notices": [*scene.notices, notice]})


def _some(paths: Paths, wanted: Bools) -> Paths:
    return paths[np.flatnonzero(wanted)[:MOST_TRACKS]]


def _as_rows(matrix: Floats) -> tuple[tuple[float, float, float], ...]:
    return tuple(map(tuple, matrix.tolist()))


def _patterns(bundles: list[Bundle], ground_widths: Floats, ground: Ground) -> list[Pattern]:
    patterns: list[Pattern] = []
    for bundle, on_ground in zip(bundles, ground_widths, strict=True):
        centre = ground.to_input(bundle.line)
        widths = on_ground / ground.across(centre)
        width = float(np.median(widths))
        taper = np.c_[centre, widths / width][np.linspace(0, STATIONS - 1, 14).astype(int)]
        patterns.append(
            Pattern(
                id=len(patterns),
                name="",
                count=len(bundle),
                centre=centre.tolist(),
                width=width,
                spread=round(min(float(np.median(bundle.spread / on_ground)), 1), 2),
                taper=taper.tolist(),
            )
        )
    return patterns
