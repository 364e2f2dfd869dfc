import numpy as np
import pytest
from filterpy.common import Q_continuous_white_noise
from filterpy.kalman import KalmanFilter
from hypothesis import given
from hypothesis import strategies as st

from vision.tracking import kalman

STEPS = st.tuples(st.floats(0.02, 2), st.floats(0.5, 2), st.floats(-50, 50), st.floats(0.1, 20))


@given(st.lists(STEPS, min_size=2, max_size=8), st.floats(0.1, 30))
def test_the_filter_and_the_smoother_agree_with_filterpy(steps, agility):
    oracle = KalmanFilter(2, 1)
    oracle.x, oracle.P, oracle.H = np.array([3.0, 0.0]), np.diag([2.0, 9.0]), np.array([[1.0, 0.0]])
    moves, noises, beliefs = [], [], [kalman.start(np.array(3.0), 2.0, 9.0)]
    for step_s, speedup, measured, variance in steps:
        scale = np.diag([1, speedup])
        moves.append(scale @ [[1, step_s], [0, 1]])
        noises.append(scale @ Q_continuous_white_noise(2, step_s, agility) @ scale)
        ahead = kalman.predict(beliefs[-1], step_s, agility, speedup)
        beliefs.append(kalman.update(ahead, kalman.POSITION, measured, variance))
    _, _, measured, variances = zip(*steps, strict=True)
    means, covariances, _, _ = oracle.batch_filter(measured, Fs=moves, Qs=noises, Rs=variances)
    beliefs = np.array(beliefs[1:])
    assert beliefs == pytest.approx(np.c_[means, covariances.reshape(-1, 4)[:, [0, 1, 3]]], abs=1e-6)
    for index in reversed(range(len(steps) - 1)):
        step_s, speedup, _, _ = steps[index + 1]
        beliefs[index] = kalman.smooth(beliefs[index], beliefs[index + 1], step_s, agility, speedup)
    assert beliefs[:, :2] == pytest.approx(
        oracle.rts_smoother(means, covariances, moves, noises)[0], abs=1e-5
    )


def test_an_infinite_variance_measures_nothing():
    belief = kalman.predict(kalman.start(np.array(3.0), 2.0, 9.0), 0.5, 1.0)
    assert (kalman.update(belief, kalman.VELOCITY, 40.0, np.inf) == belief).all()
