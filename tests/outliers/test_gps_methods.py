import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import f1_score

from benchmarks.outliers.clustering import peer_labels
from benchmarks.outliers.detours import atdc
from detectors.trips.gps.forest import TREES, Forest
from detectors.trips.gps.grid import Grid
from detectors.trips.gps.gru.method import _windows
from detectors.trips.gps.gru.point_labels import point_labels
from detectors.trips.gps.gsp import frequent_runs
from detectors.trips.gps.hilbert import hilbert_index
from detectors.trips.gps.labeller import auto_labels
from detectors.trips.gps.path_clustering import PathClustering
from detectors.trips.gps.search import PathIndex
from lanewise import Trips, find_outliers, read_trips
from lanewise.testing import sample_trips

path = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1, max_size=5)
paths = st.lists(path, min_size=2, max_size=25).map(lambda paths: Trips.from_paths(paths, units="cells"))


def plain_distance(a, b, dtw):
    apart = cdist(a, b)
    if not dtw:
        return max(apart.min(axis=0).max(), apart.min(axis=1).max())
    total = np.full((len(a) + 1, len(b) + 1), np.inf)
    total[0, 0] = 0
    for i, j in np.ndindex(apart.shape):
        total[i + 1, j + 1] = apart[i, j] + min(total[i, j], total[i, j + 1], total[i + 1, j])
    return total[-1, -1]


def table(these, those, dtw):
    return np.array(
        [[plain_distance(a, b, dtw) for b in those.each(those.points)] for a in these.each(these.points)]
    )


@given(paths, st.booleans(), st.sampled_from([1.5, 2.5, 4.1]), st.integers(1, 5))
def test_dbscan_gives_scikit_learns_labels(trips, dtw, eps, members):
    index = PathIndex(dtw)
    places = index.place(trips)
    expected = DBSCAN(eps, min_samples=members, metric="precomputed").fit_predict(table(trips, trips, dtw))
    assert index.dbscan(places, eps, members)[0][places].tolist() == expected.tolist()


@given(paths, paths, st.booleans())
def test_the_nearest_path_is_exact(held, asked, dtw):
    assert PathIndex(dtw).fit(held).nearest(asked)[1] == pytest.approx(table(asked, held, dtw).min(axis=1))


@given(paths, st.sampled_from([0.2, 0.5]))
def test_gsp_finds_every_frequent_run(trips, support):
    def runs_of(cells):
        return {tuple(cells[i:j].ravel()) for i in range(len(cells)) for j in range(i + 1, len(cells) + 1)}

    held = [runs_of(cells) for cells in trips.each(trips.points)]
    expected = {run for run in set().union(*held) if sum(run in runs for runs in held) >= support * len(held)}
    found = frequent_runs(trips, support)
    assert len(found) and (
        not expected or {tuple(run.ravel()) for run in found.each(found.points)} == expected
    )


@given(st.lists(st.tuples(st.floats(0, 900), st.floats(0, 900)), min_size=2, max_size=6))
def test_joined_cells_touch(points):
    trips = Trips.from_paths([points])
    cells = Grid(side=30).fit(trips).paths(trips, joined=True).points
    assert (np.abs(np.diff(cells, axis=0)).sum(axis=1) == 1).all()


def test_the_hilbert_curve_steps_through_every_cell():
    cells = np.array(list(np.ndindex(16, 16)))
    index = hilbert_index(cells, 4)
    assert sorted(index) == list(range(256))
    assert (np.abs(np.diff(cells[np.argsort(index)], axis=0)).sum(axis=1) == 1).all()


def test_the_labeller_compares_whole_cells_and_flags_rare_pairs():
    over_the_top = [(0, 0), (0, 2), (0, 4), (2, 4), (4, 4)]
    along_the_foot = [(0, 0), (2, 0), (4, 0), (4, 2), (4, 4)]  # the same columns, and the same rows
    trips = Trips.from_paths([over_the_top] * 50 + [along_the_foot, over_the_top[::-1]])
    assert auto_labels(trips, 5).nonzero()[0].tolist() == [50, 51]


def test_the_forests_arrays_vote_as_scikit_learns_trees():
    features = np.random.default_rng(0).random((200, 3))
    labels, ours = features.sum(axis=1) > 2, Forest()
    ours._learn(features[:100], labels[:100])
    theirs = RandomForestClassifier(TREES, criterion="entropy", random_state=0).fit(
        features[:100], labels[:100]
    )
    assert np.array_equal(ours._decide(features) > 1e-9, theirs.predict_proba(features)[:, 1] > 0.5 + 1e-9)


def test_points_far_from_the_crowd_are_abnormal():
    points = np.r_[np.random.default_rng(0).normal(0, 100, (500, 2)), [(9000, 0)] * 6, [(0, 9000)]]
    assert point_labels(points, 240).nonzero()[0].tolist() == list(range(500, 507))


def test_a_window_holds_only_earlier_points_of_its_own_trip():
    trips = Trips.from_paths([np.zeros((30, 2)), np.zeros((30, 2))])
    assert _windows(trips, np.array([25, 32])).tolist() == [list(range(5, 25)), [30] * 19 + [31]]


def test_a_long_way_in_the_usual_time_is_no_detour():
    trips = sample_trips()
    times = [np.linspace(0, 480 if i >= 296 else 450 + i % 90, 41) for i in range(len(trips))]
    quick = Trips.from_paths(list(trips.each(trips.points)), times=times)
    assert find_outliers(trips).scores.outlier.sum() == 4
    assert not find_outliers(quick, "detour").scores.outlier.any()


@pytest.mark.parametrize("name", ["atdc-t2", "atdc-t4"])
def test_labelled_detours_and_shortcuts(shared, name):
    trips, truth = atdc(shared / "data/gps", name)
    assert f1_score(truth, find_outliers(trips).scores.outlier) >= 0.85


def test_real_trips_cluster_as_with_scipy(shared):
    trips = read_trips(shared / "data/gps/porto-taxi.csv").sample(150)
    ours = PathClustering().fit(trips)
    cells = ours.cells.paths(trips)
    assert (
        ours.labels_.tolist()
        == peer_labels(list(cells.each(cells.points)), ours.eps_, ours.members_).tolist()
    )
