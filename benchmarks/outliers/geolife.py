"""Every GPS variant on GeoLife, by the protocol of the path-clustering paper."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import typer
from sklearn.metrics import f1_score
from sklearn.model_selection import train_test_split

from detectors.trips.gps.ensembles import LogisticEnsemble, OrEnsemble
from detectors.trips.gps.forest import Forest
from detectors.trips.gps.labeller import GRID, auto_labels
from detectors.trips.gps.path_clustering import PathClustering
from detectors.trips.gps.svm_gsp import SvmGsp
from detectors.trips.method import Method
from tracepoints.tracks import Bools
from tracepoints.trips import Trips
from tracepoints.trips.read import read_trips

#: The paper keeps trips that lie wholly between these corners.
BEIJING = (116.1, 39.65), (116.6, 40.3)


def beijing_trips(folder: Path) -> Trips:
    """Cleaned, and with no trip that repeats another."""
    trips = read_trips(folder, drop_copies=True)
    inside = ((trips.points >= BEIJING[0]) & (trips.points <= BEIJING[1])).all(axis=1)
    return trips[np.logical_and.reduceat(inside, trips.offsets[:-1])].centred()


def fitted_variants(trips: Trips, labels: Bools) -> Iterator[tuple[str, Method]]:
    paths = PathClustering().fit(trips)
    yield "path-clustering, Hausdorff", paths
    yield "path-clustering, DTW", PathClustering("dtw").fit(trips)
    yield "path-clustering, DTW-Hilbert", PathClustering("dtw-hilbert").fit(trips)
    yield "SVM, the paper's features", SvmGsp(gsp=False, reach=False).fit(trips, labels)
    for reach, features in ((False, "the paper's features"), (True, "with reach")):
        svm = SvmGsp(reach=reach).fit(trips, labels)
        yield f"svm-gsp, {features}", svm
        for name, ensemble in (("logistic", LogisticEnsemble()), ("or", OrEnsemble())):
            ensemble.paths, ensemble.svm = paths, svm
            yield f"ensemble-{name}, {features}", ensemble.weigh(trips, labels)
    yield "forest", Forest().fit(trips, labels)


def main(folder: Path, splits: int = 1) -> None:
    """FOLDER is GeoLife's Data folder. With several splits, each figure is their mean."""
    began = time.perf_counter()
    trips = beijing_trips(folder)
    labels = auto_labels(trips, GRID)
    print(
        f"{len(trips):,} trips, {labels.mean():.1%} labelled outliers, in {time.perf_counter() - began:.0f} s"
    )
    rows: dict[str, list[tuple[float, float, float]]] = {}
    for seed in range(splits):
        train, test = train_test_split(np.arange(len(trips)), train_size=0.75, random_state=seed)
        held_out, truth, since = trips[test], labels[test], time.perf_counter()
        for name, method in fitted_variants(trips[train], labels[train]):
            flagged, took_s = method.score(held_out).outlier, time.perf_counter() - since
            figures = f1_score(truth, flagged, average="macro"), f1_score(truth, flagged), took_s
            rows.setdefault(name, []).append(figures)
            since = time.perf_counter()
    print("| Variant | Macro F1 | Lowest split | Outlier F1 | Seconds |\n|---|---|---|---|---|")
    for name, runs in rows.items():
        macro, outlier, took_s = np.mean(runs, axis=0)
        print(f"| {name} | {macro:.4f} | {min(runs)[0]:.4f} | {outlier:.4f} | {took_s:.1f} |")
    print(f"{time.perf_counter() - began:.0f} s in all, {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    typer.run(main)
