import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracepoints.distances import dtw_matrix

seeds = st.integers(0, 10**6)


def walks(seed, count, points):
    return np.random.default_rng(seed).normal(size=(count, points, 2)).cumsum(axis=1)


@settings(max_examples=5)
@given(seeds, st.integers(1, 70), st.integers(2, 20))
def test_dtw_equals_tslearn(seed, count, points):
    from tslearn.metrics import cdist_dtw

    paths, others = walks(seed, count, points), walks(seed + 1, 5, points + 3)
    assert dtw_matrix(paths + 5e6) == pytest.approx(cdist_dtw(paths), rel=1e-4, abs=1e-4)
    assert dtw_matrix(paths, others) == pytest.approx(cdist_dtw(paths, others), rel=1e-4)


@given(seeds)
def test_a_part_of_a_path_is_no_distance_from_it_when_open_ended(seed):
    whole = walks(seed, 1, 30)
    assert dtw_matrix(whole[:, 8:20], whole, open_ended=True)[0, 0] == pytest.approx(0, abs=1e-3)
    assert dtw_matrix(whole[:, 8:20], whole)[0, 0] > 0.1
