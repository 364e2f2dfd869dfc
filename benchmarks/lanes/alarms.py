"""False alarms on ordinary real traffic, and wrong-way recall on the same tracks reversed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import lanewise
from patterns.matching.vehicles import moving
from tracepoints.paths import paths_of
from tracepoints.tracks import Bools

#: Tracks that travel this many box sizes should be caught when reversed.
LEAST_SIZES = 3


@dataclass(frozen=True)
class Outcome:
    patterns: int
    vehicles: int
    moving: int
    covered: int
    """Moving vehicles that follow a pattern."""
    caught: int
    """Of those, the ones flagged when reversed."""
    caught_of_all: int
    events: list[lanewise.Event]
    far: int
    """Of the covered, those that travel three box sizes."""
    caught_of_far: int


def real_tracks(data: Path) -> Iterator[tuple[str, lanewise.Tracks]]:
    for path in sorted(data.glob("mot/*.gt.csv")):
        yield (
            path.name.removesuffix(".gt.csv"),
            lanewise.read_tracks(path, 10 if "cityflow" in path.name else 25),
        )
    yield "ngsim-i80-keepers", lanewise.read_tracks(data / "tracks/ngsim-i80-keepers.parquet")


def reversed_in_time(tracks: lanewise.Tracks) -> lanewise.Tracks:
    time = tracks.time.max() - tracks.time
    return lanewise.Tracks.from_columns(
        tracks.track_id, time, tracks.xy, tracks.box, tracks.label, tracks.frame_size
    )


def travels(tracks: lanewise.Tracks) -> Bools:
    if tracks.box is None:
        return np.ones(len(tracks.ids), bool)
    sizes = [np.median(np.sqrt(track.box[:, 2] * track.box[:, 3])) for track in tracks.each()]
    moved = tracks.xy[tracks.offsets[1:] - 1] - tracks.xy[tracks.offsets[:-1]]
    return np.hypot(*moved.T) >= LEAST_SIZES * np.array(sizes)


def measure(tracks: lanewise.Tracks) -> Outcome:
    """The scene is learned from the tracks themselves."""
    scene = lanewise.learn(tracks)
    covered = tracks.ids[lanewise.assign(tracks, scene)["pattern"].to_numpy() >= 0]
    caught = {e.track_id for e in lanewise.detect(reversed_in_time(tracks), scene) if e.kind == "wrong_way"}
    moved = int((moving(tracks, paths_of(tracks)) & ~tracks.on_foot).sum())
    hits = int(np.isin(covered, list(caught)).sum())
    events = lanewise.detect(tracks, scene)
    far = np.intersect1d(covered, tracks.ids[travels(tracks)])
    return Outcome(
        len(scene.patterns),
        len(tracks.ids),
        moved,
        len(covered),
        hits,
        len(caught),
        events,
        len(far),
        len(caught & set(far.tolist())),
    )


def report(data: Path) -> None:
    outcomes = []
    print(f"{'':20}  k  moving covered  caught  events")
    for name, tracks in real_tracks(data):
        outcomes.append(o := measure(tracks))
        kinds = Counter(event.kind + "!" * (event.severity != "info") for event in o.events)
        print(f"{name:20}{o.patterns:3}{o.moving:8}{o.covered:8}{o.caught:8}  {dict(kinds)}")
    vehicles, moved, covered, caught, caught_of_all = (
        sum(getattr(o, name) for o in outcomes)
        for name in ("vehicles", "moving", "covered", "caught", "caught_of_all")
    )
    kinds = Counter(f"{event.kind} ({event.severity})" for o in outcomes for event in o.events)
    print(f"{vehicles} vehicles, {moved} moving, of which {covered / moved:.1%} covered")
    print(
        f"Reversed: {caught / covered:.1%} of the covered are caught, {caught_of_all / vehicles:.1%} of all"
    )
    far, caught_of_far = sum(o.far for o in outcomes), sum(o.caught_of_far for o in outcomes)
    print(f"Of the {far} covered that travel {LEAST_SIZES} box sizes, {caught_of_far / far:.1%} are caught")
    print(dict(sorted(kinds.items())))
