"""Tracks to scene."""

import numpy as np

from patterns.assign import assign_paths
from patterns.bundle import STATIONS, Bundle
from patterns.centring import box_lift, centred
from patterns.cluster import cluster_paths
from patterns.ground import Ground
from patterns.guide_zones import guide_zones
from patterns.horizon import fit_horizon
from patterns.names import pattern_names
from patterns.perspective import fit_ground
from patterns.places import footways, waiting_zones
from patterns.polish import polished
from patterns.road import Road, thin_patterns
from patterns.scene import TRUSTED_COUNT, Pattern, Scene
from patterns.shadows import without_shadows
from patterns.usage import free_speed, running_against
from patterns.widths import lane_widths
from tracepoints.paths import Paths, paths_of
from tracepoints.tracks import Bools, Floats, Ints, Tracks

#: With fewer moving vehicles than this, no lane is learned.
LEAST_VEHICLES = 8
#: Tracks learned from. More would add time and no accuracy; they still count as support.
MOST_TRACKS = 4000
#: A vehicle has moved if it got this many of its own sizes from its start; with no boxes, this share of a long track.
MOVED_SIZES, MOVED_SHARE = 1.5, 0.15
#: Which patterns are thin decides ties between them, and so their counts. That settles within this many rounds.
RECOUNTS = 3


def learn_scene(tracks: Tracks, blank: Scene | None = None) -> Scene:
    """Learn patterns and zones. `blank` gives what traffic cannot: the y axis, north, a calibration."""
    scene = (blank or Scene()).model_copy(deep=True)
    scene.frame_size = tracks.frame_size
    scene.units = "pixels" if tracks.frame_size or tracks.box is not None else "input"
    paths = paths_of(tracks)
    vehicles = moving(tracks, paths) & ~tracks.on_foot
    chosen = np.sort(np.random.default_rng(0).permutation(np.flatnonzero(vehicles))[:MOST_TRACKS])
    if len(chosen) >= LEAST_VEHICLES:
        if (fitted := fit_ground(tracks, paths[chosen])).scaled:
            scene.perspective = tuple(map(tuple, fitted.matrix.tolist()))
            scene.box_lift = box_lift(tracks, fitted.matrix)
            tracks = centred(tracks, scene)
            paths = paths_of(tracks)
        ground = scene.ground if scene.ground.scaled else fit_horizon(tracks, paths[chosen]) or Ground()
        bundles = cluster_paths(ground.of(paths.xy[chosen]), ground)
        whole = tracks[tracks.per_point(np.isin(np.arange(len(paths)), chosen))]
        if bundles := without_shadows(polished(bundles, whole, ground), ground):
            widths = lane_widths(bundles, ground.scaled)
            scene.patterns = _patterns(bundles, widths, ground)
            if (
                not ground.scaled and ground.matrix[2, :2].any()
            ):  # the lanes give the horizon's ground a scale
                lane = np.median(np.repeat(widths, list(map(len, bundles)), axis=0))
                scene.perspective = tuple(map(tuple, (ground.matrix / [[lane], [lane], [1]]).tolist()))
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
        learned.lanes_per_s = free_speed(
            road, one, tracks, paths[np.flatnonzero(pattern == one)[:MOST_TRACKS]]
        )
    if not any(learned.trusted for learned in scene.patterns):
        notice = (
            f"Too little traffic to learn lanes: {vehicles.sum()} moving vehicles, where it takes {LEAST_VEHICLES}, "
            f"with {TRUSTED_COUNT} in one lane. No rule can apply."
        )
        return scene.model_copy(update={"patterns": [], "notices": [*scene.notices, notice]})

    road = Road(scene.patterns, scene.ground)  # now with its counts
    standing = paths[np.flatnonzero(~vehicles & ~tracks.on_foot)[:MOST_TRACKS]]
    scene.zones += guide_zones(road) + waiting_zones(road, tracks, paths[chosen], pattern[chosen], standing)
    scene.zones += footways(road, paths[np.flatnonzero(tracks.on_foot)[:MOST_TRACKS]])
    for learned, name in zip(scene.patterns, pattern_names(road, scene), strict=True):
        learned.name = name
    scene.patterns = sorted(
        (p for p in scene.patterns if p.count > 1), key=lambda p: (len(p.name.split(",")) > 1, p.name)
    )
    for number, learned in enumerate(scene.patterns, 1):
        learned.id = number
    scene.relations = Road(scene.patterns, scene.ground).relations()
    return scene


def assign_tracks(tracks: Tracks, scene: Scene) -> Ints:
    """The id of the pattern that each of `tracks.ids` follows, or -1."""
    paths, road = paths_of(centred(tracks, scene)), Road(scene.patterns, scene.ground)
    return np.r_[road.ids, -1][assign_to_road(road, paths, moving(tracks, paths) & ~tracks.on_foot)]


def moving(tracks: Tracks, paths: Paths) -> Bools:
    """Which tracks go far enough to have a direction."""
    if not len(paths):
        return np.zeros(0, bool)
    if tracks.box is None:
        return paths.reach > MOVED_SHARE * np.quantile(paths.reach, 0.9)
    size = tracks.box[paths.row.astype(np.int64), 2:].min(axis=2)
    return paths.reach > MOVED_SIZES * np.median(size, axis=1)


def assign_to_road(road: Road, paths: Paths, vehicles: Bools) -> Ints:
    """The position in `road` of each path's pattern, or -1."""
    pattern = np.full(len(paths), -1)
    pattern[vehicles] = assign_paths(
        road.ground.of(paths.xy[vehicles]), road.lines, road.widths, road.thin
    ).pattern
    return pattern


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
