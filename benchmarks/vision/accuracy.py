"""HOTA and IDF1 beside the peers, and what the default detection rate costs in wrong-way recall."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import lanewise
from benchmarks.vision import peers
from benchmarks.vision.scores import LABELLED, edges, score
from testbed import clips as footage
from tracepoints.interpolate import at_times
from tracepoints.tracks import Tracks
from vision import VideoFile, load_detector, track_video
from vision.boxes import iou

PLAYED_BACKWARDS = (
    "freeway-four-lane-lowres.avi",
    "china-guide-lanes.mp4",
    "motorway-curve-cyclist.avi",
    "autostrada-a4-dusk.mp4",
)
#: Looks four times as often as the default, and follows every frame.
UNHURRIED = 0.25
#: A flagged box that overlaps a vehicle's by this much is that vehicle.
SAME_VEHICLE_IOU = 0.3


def tracking(videos: Path, weights: Path, work: Path) -> Iterator[str]:
    clips = [videos / f"{name}.mp4" for name in LABELLED]
    sides = {
        "Lanewise": lambda clip, _: lanewise.track(clip, model=str(weights)),
        "Most accurate peer": peers.most_accurate(weights).tracks,
        "Tuned peer": peers.tuned(weights, clips[0], work / "peer").tracks,
        "Stock peer": peers.stock(weights).tracks,
        "Lanewise, `builtin`": lambda clip, _: lanewise.track(clip, model="builtin"),
    }
    times = [np.array([frame.time for frame in VideoFile(clip).frames()]) for clip in clips]
    yield f"| HOTA | {' | '.join(LABELLED)} | Mean | Mean IDF1 |\n|---|---|---|---|---|---|"
    for side, track in sides.items():
        scores = [score(track(clip, at), at, clip) for clip, at in zip(clips, times, strict=True)]
        hota, idf1 = ([each[name] for each in scores] for name in ("HOTA", "IDF1"))
        yield f"| {side} | {' | '.join(f'{value:.3f}' for value in [*hota, np.mean(hota), np.mean(idf1)])} |"


def backwards(videos: Path, weights: Path, work: Path) -> Iterator[str]:
    """The vehicles are those that an unhurried run finds, going forwards, on patterns that raise alarms."""
    detector = load_detector(str(weights))
    yield "| Played backwards | Vehicles | Flagged by default | Flagged unhurried |\n|---|---|---|---|"
    for name in PLAYED_BACKWARDS:
        scene = lanewise.learn(videos / name, model=str(weights))
        forwards = track_video(VideoFile(videos / name), detector, slowdown=UNHURRIED)
        trusted = [pattern.id for pattern in scene.patterns if pattern.trusted]
        assigned = lanewise.assign(forwards.tracks, scene)
        on_lanes = assigned.filter(assigned["pattern"].is_in(trusted))["track_id"].to_numpy()
        vehicles = forwards.tracks[np.isin(forwards.tracks.track_id, on_lanes)]
        clip = footage.replayed(videos / name, work / "backwards.mp4", -1)
        sides = (
            lanewise.track(clip, model=str(weights), scene=scene),
            track_video(VideoFile(clip), detector, slowdown=UNHURRIED).tracks,
        )
        flagged = [_flagged(tracks, scene, vehicles, forwards.frame_times[-1]) for tracks in sides]
        yield f"| {name} | {len(on_lanes)} | {flagged[0]} | {flagged[1]} |"


def _flagged(tracks: Tracks, scene: lanewise.Scene, vehicles: Tracks, end_s: float) -> int:
    """How many of the vehicles an offender lies on, for most of the time that both are in view."""
    found: set[int] = set()
    for event in lanewise.detect(tracks, scene):
        if event.kind == "wrong_way":
            offender = tracks[tracks.track_id == event.track_id]
            seen = at_times(vehicles, end_s - offender.time[::-1])
            assert offender.box is not None and seen.box is not None
            rows = np.abs(end_s - offender.time - seen.time[:, None]).argmin(axis=1)
            overlaps = iou(edges(seen.box), edges(offender.box))[np.arange(len(seen)), rows]
            votes = Counter(seen.track_id[overlaps > SAME_VEHICLE_IOU].tolist())
            together = Counter(seen.track_id.tolist())
            found |= {vehicle for vehicle, count in votes.items() if count > max(1, together[vehicle] / 2)}
    return len(found)
