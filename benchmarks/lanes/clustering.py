"""Clustering accuracy on labelled tracks. k is never given, and an unassigned track is wrong."""

from pathlib import Path

import numpy as np
import polars as pl
from scipy.optimize import linear_sum_assignment

import lanewise

HIGHWAYS = ("cvrr-i5", "cvrr-i5sim", "cvrr-i5sim2")
LABELLED = (*HIGHWAYS, "cvrr-cross", "sjtu-traffic")


def labelled(data: Path, name: str) -> tuple[lanewise.Tracks, dict[int, int]]:
    truth = pl.read_csv(data / "tracks" / f"{name}-truth.csv")
    return lanewise.read_tracks(data / "tracks" / f"{name}.parquet"), dict(truth[:, :2].iter_rows())


def accuracy(tracks: lanewise.Tracks, truth: dict[int, int]) -> tuple[float, int]:
    """The share of tracks that are right, with clusters matched to classes one to one; and k."""
    scene = lanewise.learn(tracks)
    table = np.zeros((len(scene.patterns) + 1, max(truth.values()) + 1))
    for track, pattern in lanewise.assign(tracks, scene).filter(pl.col("pattern") >= 0).iter_rows():
        table[pattern, truth[track]] += 1
    return table[linear_sum_assignment(-table)].sum() / len(tracks.ids), len(scene.patterns)


def accuracy_from_few(
    tracks: lanewise.Tracks, truth: dict[int, int], count: int = 40, draws: int = 20
) -> float:
    chosen = (np.random.default_rng(seed).choice(tracks.ids, count, replace=False) for seed in range(draws))
    return float(np.mean([accuracy(tracks[np.isin(tracks.track_id, ids)], truth)[0] for ids in chosen]))


def report(data: Path) -> None:
    for name in LABELLED:
        tracks, truth = labelled(data, name)
        share, k = accuracy(tracks, truth)
        few = f", from 40 tracks {accuracy_from_few(tracks, truth):.3f}" if name in HIGHWAYS else ""
        print(f"{name:14} k {k:2} of {len(set(truth.values())):2}, accuracy {share:.3f}{few}")
    print(f"ngsim-us101    k {len(lanewise.learn(data / 'tracks/ngsim-us101.parquet').patterns):2} of  5")
