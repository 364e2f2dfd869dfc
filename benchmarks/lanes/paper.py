"""The published method as it is written, on filterpy, tslearn and scikit-learn: the baseline for Lanewise's own.

Tracks are Kalman-filtered and thinned. DTW between all pairs gives a Gaussian affinity, and the first eigengap gives k.
Each tracepoint takes the pattern of most of its nearest trajectories, and a sign from that pattern's central one.
"""

import time
from collections import Counter
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.cluster import SpectralClustering
from sklearn.neighbors import NearestNeighbors

import lanewise
from benchmarks.lanes import alarms, clustering
from tracepoints.tracks import Floats

#: Points that a track is thinned to. With equal lengths, Itakura's parallelogram is the paper's slope limit of 2.
POINTS = 32
#: Trajectories that vote on a tracepoint.
K = 5
#: All-pairs DTW is quadratic, so a larger set is learned from this many tracks.
MOST_TRACKS = 400


def trajectory(track: lanewise.Tracks) -> Floats:
    """(POINTS, 2) after a constant-velocity Kalman filter."""
    from filterpy.common import kinematic_kf

    kalman = kinematic_kf(2, 1, dim_z=2)
    kalman.H = np.eye(4)[::2]
    kalman.x[::2, 0], kalman.P = track.xy[0], kalman.P * 100
    filtered = kalman.batch_filter(track.xy[..., None])[0][:, ::2, 0]
    wanted = np.linspace(track.time[0], track.time[-1], POINTS)
    return np.column_stack([np.interp(wanted, track.time, axis) for axis in filtered.T])


class Paper:
    def fit(self, tracks: lanewise.Tracks) -> "Paper":
        from tslearn.metrics import cdist_dtw

        paths = np.array([trajectory(track) for track in tracks.sample(MOST_TRACKS).each()])
        distances = cdist_dtw(paths, global_constraint="itakura", itakura_max_slope=2.0)
        affinity = np.exp(-((distances / np.median(distances)) ** 2) / 2)
        weight = affinity.sum(axis=1) ** -0.5
        gaps = -np.diff(np.linalg.eigvalsh(affinity * np.outer(weight, weight))[::-1])
        self.k_ = 1 + next((i for i in range(len(gaps) - 1) if gaps[i] > gaps[i + 1]), 0)
        spectral = SpectralClustering(self.k_, affinity="precomputed", random_state=0)
        self.labels_ = spectral.fit_predict(affinity) if self.k_ > 1 else np.zeros(len(paths), int)
        members = [np.flatnonzero(self.labels_ == label) for label in range(self.k_)]
        self.centres_ = [paths[own[distances[np.ix_(own, own)].sum(axis=1).argmin()]] for own in members]
        self.points_ = NearestNeighbors(n_neighbors=min(K * POINTS, len(paths) * POINTS)).fit(
            paths.reshape(-1, 2)
        )
        return self

    def sequence(self, track: lanewise.Tracks) -> list[tuple[int, int]]:
        """The pattern and sign of each step."""
        path, signed = trajectory(track), []
        for point, step, near in zip(
            path, np.diff(path, axis=0), self.points_.kneighbors(path)[1], strict=False
        ):
            voters = list(dict.fromkeys(near // POINTS))[:K]
            pattern = Counter(self.labels_[voters].tolist()).most_common(1)[0][0]
            centre = self.centres_[pattern]
            heading = np.gradient(centre, axis=0)[np.hypot(*(centre - point).T).argmin()]
            signed.append((pattern, 1 if step @ heading >= 0 else -1))
        return signed

    def behaviours(self, track: lanewise.Tracks) -> set[str]:
        visited = [signed for signed, _ in groupby(self.sequence(track))]
        found = {"wrong_way" for _, sign in visited if sign < 0}
        return found | {"lane_change" for a, b in pairwise(visited) if a[0] != b[0] and a[1] == b[1] > 0}


def accuracy(tracks: lanewise.Tracks, truth: dict[int, int]) -> tuple[float, int]:
    paper = Paper().fit(tracks)
    table = np.zeros((paper.k_, max(truth.values()) + 1))
    for track in tracks.each():
        table[
            Counter(pattern for pattern, _ in paper.sequence(track)).most_common(1)[0][0], truth[track.ids[0]]
        ] += 1
    return table[linear_sum_assignment(-table)].sum() / len(tracks.ids), paper.k_


def report(data: Path) -> None:
    for name in clustering.LABELLED:
        print("{:14} accuracy {:.3f}, k {}".format(name, *accuracy(*clustering.labelled(data, name))))
    found, vehicles, theirs_s, ours_s = Counter(), 0, 0.0, 0.0
    for _, tracks in alarms.real_tracks(data):
        began = time.process_time()
        paper = Paper().fit(tracks)
        found.update(kind for track in tracks.each() for kind in paper.behaviours(track))
        between = time.process_time()
        lanewise.detect(tracks, lanewise.learn(tracks))
        theirs_s, ours_s = theirs_s + between - began, ours_s + time.process_time() - between
        vehicles += len(tracks.ids)
    print(
        f"Of {vehicles} ordinary vehicles: {dict(found)}, in {theirs_s:.0f} CPU s; Lanewise takes {ours_s:.0f} s"
    )
