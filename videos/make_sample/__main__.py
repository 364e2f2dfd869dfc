"""Film the scene and write the video and its truth."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

import av
import cv2
import numpy as np

from tracepoints.atomic import atomic_path
from videos.make_sample import solids
from videos.make_sample.camera import SIZE, Image
from videos.make_sample.ground import draw_ground
from videos.make_sample.layout import MOVEMENTS
from videos.make_sample.scenery import build_scenery
from videos.make_sample.traffic import DURATION_S, Trip, ordinary_trips, plant_violations
from videos.make_sample.truth import describe

FOLDER = Path(__file__).parents[1]
SEED = 3
FPS = 25
#: Few key frames and this quality keep the file under 3 MB. One thread makes the bytes repeatable.
X264_OPTIONS = {"crf": "23", "preset": "slow", "g": "450", "threads": "1"}


def draw_backdrop(rng: np.random.Generator) -> Image:
    canvas = draw_ground(rng)
    solids.draw(canvas, build_scenery(rng))
    return canvas


def draw_frame(backdrop: Image, trips: list[Trip], time_s: float) -> Image:
    canvas = backdrop.copy()
    solids.draw(canvas, [trip.solid(time_s) for trip in trips if trip.under_way(time_s)])
    return cv2.resize(canvas, SIZE, interpolation=cv2.INTER_AREA)


def encode(path: Path, frames: Iterable[Image]) -> None:
    with atomic_path(path) as draft, av.open(draft, "w", options={"movflags": "faststart"}) as container:
        stream = container.add_stream("libx264", FPS, X264_OPTIONS)
        stream.width, stream.height = SIZE
        for frame in frames:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(frame, "bgr24")))
        container.mux(stream.encode())


def main() -> None:
    traffic_rng, backdrop_rng = np.random.default_rng(SEED).spawn(2)
    violations = plant_violations()
    traffic = {movement: ordinary_trips(movement, violations, traffic_rng) for movement in MOVEMENTS}
    trips = [trip for lane in traffic.values() for trip in lane] + [each.trip for each in violations]
    backdrop = draw_backdrop(backdrop_rng)
    encode(FOLDER / "sample.mp4", (draw_frame(backdrop, trips, n / FPS) for n in range(DURATION_S * FPS)))
    text = json.dumps(describe(traffic, violations, FPS), indent=2)
    pairs_on_one_line = re.sub(r"\[\s+([\d.]+),\s+([\d.]+)\s+\]", r"[\1, \2]", text)
    (FOLDER / "sample.json").write_text(pairs_on_one_line + "\n")


if __name__ == "__main__":
    main()
