import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracepoints.paths import paths_of
from tracepoints.polyline import interpolate, normals, project
from tracepoints.tracks import Tracks

seeds = st.integers(0, 10**6)


@given(seeds)
def test_a_point_beside_a_line_projects_back_onto_it(seed):
    random = np.random.default_rng(seed)
    line = np.c_[np.arange(20.0), 0.1 * random.normal(size=20).cumsum()]
    index, offset = random.uniform(0, 19, 10), random.uniform(-0.5, 0.5, 10)
    found = project(interpolate(line, index) + offset[:, None] * interpolate(normals(line), index), line)
    assert found[0] == pytest.approx(index, abs=0.2)
    assert found[1] == pytest.approx(offset, abs=0.03)


@given(seeds)
def test_a_path_ignores_a_jittery_wait(seed):
    x = np.r_[np.arange(50.0), np.full(500, 50.0), np.arange(50.0, 101)]
    xy = np.c_[x, np.zeros(len(x))] + np.random.default_rng(seed).normal(0, 0.2, (len(x), 2))
    path = paths_of(Tracks.from_columns(np.ones(len(x), int), np.arange(len(x)), xy)).xy[0]
    assert path == pytest.approx(np.c_[np.linspace(0, 100, len(path)), np.zeros(len(path))], abs=2.5)
