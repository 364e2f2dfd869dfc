"""Path clustering beside scipy's Hausdorff distance with scikit-learn's DBSCAN."""

import time
from itertools import combinations
from pathlib import Path

import numpy as np
import typer
from scipy.spatial.distance import directed_hausdorff, squareform
from sklearn.cluster import DBSCAN

from detectors.trips.gps.path_clustering import PathClustering
from tracepoints.tracks import Floats, Ints
from tracepoints.trips.read import read_trips


def peer_labels(paths: list[Floats], eps: float, min_paths: int) -> Ints:
    """Each pair once, and with one random generator, which scipy would otherwise make anew for every call."""
    rng = np.random.default_rng(0)
    pairs = combinations(paths, 2)
    apart = [max(directed_hausdorff(a, b, rng)[0], directed_hausdorff(b, a, rng)[0]) for a, b in pairs]
    return DBSCAN(eps, min_samples=min_paths, metric="precomputed").fit_predict(squareform(apart))


def main(source: Path, trips: int = 1000, grid: int = 20) -> None:
    """SOURCE is any GPS input. Our time includes laying the grid, and the peer is given the cells."""
    sample = read_trips(source).sample(trips)
    PathClustering(grid=grid).fit(sample.sample(200))  # loads the compiled code
    began = time.process_time()
    ours = PathClustering(grid=grid).fit(sample)
    ours_s, paths = time.process_time() - began, ours.cells.paths(sample)
    began = time.process_time()
    labels = peer_labels(list(paths.each(paths.points)), ours.eps_, ours.members_)
    peer_s = time.process_time() - began
    print(f"{len(sample):,} trips, {labels.max() + 1} clusters, {(labels < 0).sum()} in none")
    print(f"CPU seconds: ours {ours_s:.3f}, peer {peer_s:.1f}, {peer_s / ours_s:.0f} times as long")
    print("The same labels" if np.array_equal(labels, ours.labels_) else "DIFFERENT LABELS")


if __name__ == "__main__":
    typer.run(main)
