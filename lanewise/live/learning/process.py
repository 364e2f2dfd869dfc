"""The process that learns from a camera's stored tracks."""

import os
import sys
from dataclasses import replace

import numpy as np
from pydantic import TypeAdapter

from lanewise.export.files import SCENE_PICTURE
from lanewise.export.pictures import write_scene_picture
from lanewise.footage import Footage
from lanewise.live.learning.pool import LearningJob
from lanewise.live.learning.proposal import known_to, proposal
from lanewise.results import learned_scene
from lanewise.store import Store, opened
from lanewise.store.cameras import Camera, cameras, sources
from lanewise.store.tracks import stored_tracks
from patterns.learning.learn import MOST_TRACKS
from patterns.matching.vehicles import assign_tracks, moving
from patterns.scene.model import Scene
from tracepoints.paths import paths_of
from tracepoints.tracks import Tracks

#: A first scene has settled if this share of the traffic, the earliest, already showed all its lanes,
EARLIER_SHARE = 2 / 3
#: and this share of the vehicles follow one of them. With this many vehicles, it is taken as it is.
EXPLAINED_SHARE, AMPLE_VEHICLES = 0.75, 300
#: Stored tracks are read this much at a time, and what stood still is dropped.
WINDOW_S = 3600.0
#: The cameras come first.
NICENESS = 10


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    if scene := learn(TypeAdapter(LearningJob).validate_json(sys.stdin.buffer.read())):
        sys.stdout.buffer.write(scene.model_dump_json().encode())


def learn(job: LearningJob) -> Scene | None:
    with opened(job.folder) as store:
        camera = next(camera for camera in cameras(store) if camera.name == job.camera)
        tracks = _latest_traffic(store, camera, job)
    footage, given = Footage.of_tracks(tracks, camera.name), job.scene
    learned = learned_scene(footage, north_deg=given.north_deg)
    if given.patterns:
        return proposal(given, learned, assign_tracks(tracks, given))
    if not (job.final or _has_settled(learned, footage)):
        return None
    kept = {"picture": given.picture, "zones": given.zones + learned.zones, "calibration": given.calibration}
    learned = learned.model_copy(update=kept | {"notices": given.notices + learned.notices})
    if not job.moved:
        write_scene_picture(job.folder / camera.folder / SCENE_PICTURE, footage, learned)
    return learned


def _has_settled(scene: Scene, footage: Footage) -> bool:
    tracks = footage.tracks
    starts = tracks.time[tracks.offsets[:-1]]
    vehicles = (~tracks.on_foot).sum()
    if not scene.patterns or vehicles >= AMPLE_VEHICLES:
        return bool(scene.patterns)
    early = tracks[tracks.per_point(starts <= np.quantile(starts, EARLIER_SHARE))]
    lanes = [pattern for pattern in scene.patterns if pattern.trusted]
    return bool(
        sum(pattern.count for pattern in lanes) >= EXPLAINED_SHARE * vehicles
        and known_to(learned_scene(replace(footage, tracks=early)), lanes).all()
    )


def _latest_traffic(store: Store, camera: Camera, job: LearningJob) -> Tracks:
    parts = [stored_tracks(store, camera, np.inf)]
    for source in reversed(sources(store, camera.name)):
        from_s, to_s = max(source.start_s, job.since_s), source.end_s
        while bool(source.suspended) == job.moved and to_s > from_s:
            tracks = stored_tracks(store, camera, max(to_s - WINDOW_S, from_s), to_s)
            parts.append(tracks[tracks.per_point(moving(tracks, paths_of(tracks)))])
            to_s = np.nextafter(to_s - WINDOW_S, -np.inf)
            if sum(len(part.ids) for part in parts) >= MOST_TRACKS:
                return Tracks.concatenate(parts)
    return Tracks.concatenate(parts)
