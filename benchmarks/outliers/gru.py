"""The GRU on a month of GeoLife's user 000, by the paper's protocol, beside three layers and two baselines."""

import time
from pathlib import Path

import numpy as np
import torch
import typer
from sklearn.metrics import f1_score, roc_auc_score

from detectors.trips.gps.gru.method import Gru
from detectors.trips.gps.gru.point_labels import FEATURES, knee_eps, point_labels
from tracepoints.tracks import Bools, Floats
from tracepoints.trips.read import read_trips

LAST_DAY, TRAINING_POINTS = "20081123", 8000
NETWORKS = {
    f"{layout}, {features}": options | {"visits": visits}
    for visits, features in ((False, "the paper's features"), (True, "with visits"))
    for layout, options in (
        ("Two GRU layers and a dense one", {}),
        ("Three GRU layers", {"layers": 3, "dense": False}),
    )
}


def figures(truth: Bools, chances: Floats) -> list[float]:
    flagged = chances > 0.5
    return [f1_score(truth, flagged), f1_score(~truth, ~flagged), roc_auc_score(truth, chances)]


def main(folder: Path, seeds: int = 3) -> None:
    """FOLDER is GeoLife's Data folder. Each network's figures are the mean of SEEDS runs on one core."""
    torch.set_num_threads(1)
    trips = read_trips(folder / "000")
    trips = trips[[i for i, name in enumerate(trips.ids) if name[:8] <= LAST_DAY]]
    labels = point_labels(trips.xy, knee_eps(trips))
    training, later = np.arange(len(labels)) < TRAINING_POINTS, np.arange(TRAINING_POINTS, len(labels))
    print(
        f"{len(labels):,} points; abnormal: {labels[training].sum()} learned from, {labels[later].sum()} tested"
    )
    Gru(epochs=1).fit(trips.keeping(training), labels[training])  # torch's first steps are slow
    rows: dict[str, list[list[float]]] = {name: [] for name in NETWORKS}
    for seed in range(seeds):
        for name, options in NETWORKS.items():
            began = time.process_time()
            gru = Gru(**options, seed=seed).fit(trips.keeping(training), labels[training])
            took_s = time.process_time() - began
            rows[name].append([*figures(labels[later], gru.probabilities(trips, later)), took_s])
    rows["Always normal"] = [[*figures(labels[later], np.zeros(len(later))), 0]]
    rows["Repeat the last label"] = [[*figures(labels[later], labels[later - 1] * 1.0), 0]]
    print("Features kept:", *(FEATURES[column] for column in gru.kept_))
    print("| Model | F1, abnormal | F1, normal | AUC | Training, CPU seconds |\n|---|---|---|---|---|")
    for name, runs in rows.items():
        abnormal, normal, auc, took_s = np.mean(runs, axis=0)
        spread = f" ({min(runs)[0]:.2f} to {max(runs)[0]:.2f})" * (len(runs) > 1)
        print(f"| {name} | {abnormal:.3f}{spread} | {normal:.3f} | {auc:.3f} | {took_s:.1f} |")


if __name__ == "__main__":
    typer.run(main)
