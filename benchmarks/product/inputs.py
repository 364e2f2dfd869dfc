"""Inputs that nothing was tuned on: python -m benchmarks.product.inputs FOLDER SEED MAKER-SIZE.SUFFIX...

Each maker writes one of a size at the path that it is given, and anything else that its jobs need beside it.
"""

import sys
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import lanewise
from benchmarks.lanes.speed import repeated
from benchmarks.review.large_run import add_events
from benchmarks.simulation.camera import Camera
from benchmarks.simulation.catalogue import HD, Setup
from benchmarks.simulation.generate import generate
from benchmarks.simulation.layouts import Arm, junction
from lanewise.store import opened
from lanewise.store.suppressions import add_suppression
from testbed.camera_footage import as_camera
from testbed.clips import encoded, looped
from testbed.roads import read_roads, write_grid
from testbed.town import Drive, Town
from videos.make_sample.__main__ import FPS, draw_backdrop, draw_frame
from videos.make_sample.layout import MOVEMENTS
from videos.make_sample.traffic import ordinary_trips

#: The video repeats after this long, with no cut. Each lane has this many vehicles in that time.
LOOP_S, LOOP_VEHICLES = 8, 2
#: In none of the simulation's splits. Its vehicles are repeated, each moved a little.
JUNCTION = Setup(
    junction([Arm(10, "RS L", 2), Arm(95, "R SL", 2), Arm(190, "RS S L", 2), Arm(280, "RSL", 1)], "incoming"),
    Camera((-34, -30, 14), (-2, 0), 70, HD, 10),
    300,
)
#: Trips join this many places. They are repeated past this many, with other misses or other noise.
PLACES, DRIVES = 20, 5000


class Inputs:
    def __init__(self, folder: Path, seed: int) -> None:
        self.folder, self.seed = folder, seed

    def video(self, path: Path, seconds: int) -> None:
        looped(self._loop, path, seconds)

    def camera(self, path: Path, seconds: int) -> None:
        as_camera(path, "null", self._loop, "-stream_loop", -1, "-t", seconds)
        if not (scene := self.folder / "video-scene.json").exists():
            with TemporaryDirectory() as scratch:
                clip = looped(self._loop, Path(scratch, "clip.mp4"), 3 * LOOP_S)
                lanewise.save_scene(lanewise.learn(clip, model="builtin"), scene)

    def tracks(self, path: Path, count: int) -> None:
        lanewise.write_tracks(repeated(self._junction, count), path)
        lanewise.save_scene(self._scene, self.folder / "scene.json")

    def scene(self, path: Path, count: int) -> None:
        """The junction's patterns again and again, side by side."""
        patterns = []
        for number in range(count):
            copy, one = divmod(number, len(self._scene.patterns))
            line = self._scene.patterns[one].line + np.array([copy * HD[0], 0])
            changes = {"id": number + 1, "centre": list(map(tuple, line.tolist())), "taper": []}
            patterns.append(self._scene.patterns[one].model_copy(update=changes))
        lanewise.save_scene(lanewise.Scene(patterns=patterns), path)

    def events(self, path: Path, count: int) -> None:
        add_events(path, self._run(path), count)

    def suppressions(self, path: Path, count: int) -> None:
        self._run(path)
        with opened(path) as store:
            for number in range(count):
                add_suppression(store, "road", 60, f"Roadworks {number}", "operator")

    def reads(self, path: Path, trips: int) -> None:
        self._town.cameras().write_csv(self.folder / "cameras.csv")
        self._town.write_reads(path, self._drives, trips)

    def fixes(self, path: Path, trips: int) -> None:
        self._town.write_fixes(path, self._drives, trips)

    def _run(self, path: Path) -> list[lanewise.Result]:
        lanewise.write_tracks(self._junction, tracks := self.folder / "road.parquet")
        return lanewise.analyze(tracks, path, scene=self._scene, overwrite=True)

    @cached_property
    def _loop(self) -> Path:
        """The sample's road, with other vehicles and other scenery."""
        rng, trips = np.random.default_rng(self.seed), []
        for movement in MOVEMENTS:
            for trip in ordinary_trips(movement, [], rng)[:LOOP_VEHICLES]:
                trips += [replace(trip, time_s=trip.time_s - turn * LOOP_S) for turn in range(4)]
        backdrop = draw_backdrop(rng)
        frames = (draw_frame(backdrop, trips, number / FPS) for number in range(LOOP_S * FPS))
        return encoded(frames, self.folder / "loop.mp4", FPS)

    @cached_property
    def _junction(self) -> lanewise.Tracks:
        return generate("junction", JUNCTION, self.seed).tracks

    @cached_property
    def _scene(self) -> lanewise.Scene:
        return lanewise.learn(self._junction)

    @cached_property
    def _town(self) -> Town:
        return Town(read_roads(write_grid(self.folder / "town.osm.gz", self.seed)), self.seed)

    @cached_property
    def _drives(self) -> list[Drive]:
        drives = self._town.drives(DRIVES, PLACES)
        return [drives[row] for row in self._town.rng.permutation(DRIVES)]


def main(folder: str, seed: str, *names: str) -> None:
    inputs = Inputs(Path(folder), int(seed))
    for path in (Path(folder, name) for name in names):
        maker, size = path.stem.split("-")
        getattr(inputs, maker)(path, int(size))


if __name__ == "__main__":
    main(*sys.argv[1:])
