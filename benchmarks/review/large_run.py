"""A run folder with an hour of video in three formats and 100,000 events, made by repeating the demo."""

import subprocess
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import numpy as np
import polars as pl

import lanewise
from lanewise.export.run_folder import camera_folders, store_results
from lanewise.footage import Footage, Source
from lanewise.render.captions import TITLES
from lanewise.store import opened
from lanewise.store.findings import put_events
from lanewise.store.verdicts import put_verdict
from lanewise.tables.events import event_table

REPEATS = 50
#: Each camera's file, and how the sample is encoded for it. The first keeps the sample's key frames, 18 s apart.
FORMATS = {
    "h264.mp4": ["-c", "copy"],
    "mpeg4.avi": ["-c:v", "mpeg4", "-q:v", "6", "-g", "50"],
    "h264.ts": ["-c:v", "libx264", "-preset", "ultrafast", "-crf", "30", "-g", "50"],
}
JUDGED_SHARE = 0.2
SAMPLE = Path(str(files("videos") / "sample.mp4"))


def analysed_demo(scratch: Path) -> lanewise.Result:
    return lanewise.analyze(SAMPLE, scratch / "demo", model="builtin", video=False, overwrite=True)[0]


def repeated(demo: lanewise.Result, times: int) -> lanewise.Tracks:
    once_s, tracks = demo.footage.sources[0].end_s, demo.tracks
    return lanewise.Tracks.concatenate(
        [
            replace(tracks, track_id=tracks.track_id + 1000 * n, time=tracks.time + once_s * n)
            for n in range(times)
        ]
    )


def build(scratch: Path, folder: Path, events: int) -> None:
    demo = analysed_demo(scratch)
    once_s = demo.footage.sources[0].end_s
    tracks, results = repeated(demo, REPEATS), []
    for name, encoding in FORMATS.items():
        source = Source(0, once_s * REPEATS, _looped(SAMPLE, scratch / name, encoding), True)
        results.append(lanewise.Result.of(Footage(name, tracks, [source]), demo.scene))
    store_results(folder, results, camera_folders(list(FORMATS)), 900, None)
    add_events(folder, results, events)


def add_events(folder: Path, results: list[lanewise.Result], events: int) -> None:
    """Copies of the run's own, up to that many in all. Some are judged."""
    real = pl.concat([event_table(result.events, result.footage, result.scene) for result in results])
    random, count = np.random.default_rng(0), events - len(real)
    copies = real.sample(count, with_replacement=True, seed=0).with_columns(
        pl.col("start", "raised", "end") + random.uniform(-10, 10, count),
        event_id=pl.Series([f"e{number:015x}" for number in random.integers(2**60, size=count)]),
        kind=pl.Series(random.choice(list(TITLES), count)),
        severity=pl.Series(random.choice(["info", "violation", "critical"], count, p=[0.8, 0.18, 0.02])),
    )
    with opened(folder) as store:
        put_events(store, copies.sort("raised"))
        for event_id in copies["event_id"].sample(fraction=JUDGED_SHARE, seed=0):
            put_verdict(store, event_id, "confirmed" if random.random() < 0.7 else "dismissed")


def _looped(sample: Path, path: Path, encoding: list[str]) -> Path:
    once = path.with_stem("once")
    ffmpeg = ["ffmpeg", "-v", "error", "-y"]
    subprocess.run([*ffmpeg, "-i", sample, *encoding, once], check=True)
    subprocess.run([*ffmpeg, "-stream_loop", str(REPEATS - 1), "-i", once, "-c", "copy", path], check=True)
    return path
