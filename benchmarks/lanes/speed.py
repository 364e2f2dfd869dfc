"""The time and memory that DTW, learning and the rules take."""

import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import lanewise
from benchmarks.lanes.alarms import real_tracks
from tracepoints.distances import dtw_matrix
from tracepoints.paths import paths_of


def seconds(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def repeated(tracks: lanewise.Tracks, count: int) -> lanewise.Tracks:
    """That many tracks: the recording again and again, each track moved a little."""
    random, parts, tracks_each = np.random.default_rng(0), [], len(tracks.ids)
    number, jitter = tracks.per_point(np.arange(tracks_each)), 0.002 * np.ptp(tracks.xy, axis=0).max()
    for turn in range(-(-count // tracks_each)):
        moved = tracks.per_point(random.normal(0, jitter, (tracks_each, 2)))
        box = None if tracks.box is None else tracks.box + np.pad(moved, ((0, 0), (0, 2)))
        time_s = tracks.time + turn * (np.ptp(tracks.time) + 1)
        part = replace(
            tracks, track_id=number + turn * tracks_each, time=time_s, xy=tracks.xy + moved, box=box
        )
        parts.append(part[part.track_id < count])
    return lanewise.Tracks.concatenate(parts)


def _learn_and_detect(data: Path, name: str, count: int) -> str:
    """In a process of its own, so that its peak memory is its own."""
    small = lanewise.read_tracks(data / name, fps=10)
    lanewise.detect(small, lanewise.learn(small))  # loads the compiled kernels
    tracks, scenes = repeated(small, count), []
    learning_s = seconds(lambda: scenes.append(lanewise.learn(tracks)))
    peak_gb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    rate = len(tracks) / seconds(lambda: lanewise.detect(tracks, scenes[0]))
    return (
        f"{Path(name).name:26}{count:8,} tracks {len(tracks):11,} points {len(scenes[0].patterns):3} patterns: "
        f"learning {learning_s:5.1f} s, {peak_gb:.2f} GB; rules {rate:9,.0f} points/s"
    )


def report(data: Path) -> None:
    from dtaidistance import dtw_ndim

    paths = np.concatenate([paths_of(tracks).xy for _, tracks in real_tracks(data)])[:1500]
    dtw_matrix(paths[:2])
    ours = seconds(lambda: dtw_matrix(paths))
    theirs = seconds(lambda: dtw_ndim.distance_matrix_fast(paths, parallel=True))
    print(
        f"DTW, {len(paths)} paths: {ours:.2f} s; dtaidistance {theirs:.2f} s, {theirs / ours:.1f} times as long"
    )
    for name in ("tracks/cvrr-cross.parquet", "mot/cityflow-s01-c003.gt.csv"):
        for count in (2_000, 10_000, 100_000):
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                print(pool.submit(_learn_and_detect, data, name, count).result())
