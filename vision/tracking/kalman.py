"""A constant-velocity Kalman filter and smoother, stacked over any leading axes.

filterpy steps one filter at a time and takes most of a second to import, so this is written out here and
tested against it. A belief's last axis holds a position, a velocity and their covariance.
"""

import numpy as np

from tracepoints.tracks import Floats

POSITION, VELOCITY, POSITION_VARIANCE, COVARIANCE, VELOCITY_VARIANCE = range(5)


def start(position: Floats, variance: Floats, velocity_variance: Floats) -> Floats:
    """(..., 5) beliefs at rest."""
    belief = np.zeros((*position.shape, 5))
    belief[..., POSITION], belief[..., POSITION_VARIANCE] = position, variance
    belief[..., VELOCITY_VARIANCE] = velocity_variance
    return belief


def predict(belief: Floats, step_s: float | Floats, agility: Floats, speedup: float | Floats = 1.0) -> Floats:
    """The beliefs `step_s` later, when their velocities are known to be multiplied by `speedup`.

    `agility` is the variance that the velocity gains in a second.
    """
    x, v, xx, xv, vv = _parts(belief)
    gained = agility * step_s
    return _joined(
        x + v * step_s,
        v * speedup,
        xx + step_s * (2 * xv + step_s * (vv + gained / 3)),
        (xv + step_s * (vv + gained / 2)) * speedup,
        (vv + gained) * speedup**2,
    )


def update(belief: Floats, quantity: int, measured: Floats, variance: Floats) -> Floats:
    """The beliefs after measuring POSITION or VELOCITY. An infinite variance measures nothing."""
    x, v, xx, xv, vv = _parts(belief)
    with_x, with_v, own = (xx, xv, xx) if quantity == POSITION else (xv, vv, vv)
    gain_x, gain_v = with_x / (own + variance), with_v / (own + variance)
    surprise = measured - belief[..., quantity]
    return _joined(
        x + gain_x * surprise,
        v + gain_v * surprise,
        xx - gain_x * with_x,
        xv - gain_x * with_v,
        vv - gain_v * with_v,
    )


def smooth(
    belief: Floats, later: Floats, step_s: float | Floats, agility: Floats, speedup: float | Floats = 1.0
) -> Floats:
    """One Rauch-Tung-Striebel step: the beliefs' means, given the smoothed ones `step_s` later."""
    x, v, xx, xv, vv = _parts(belief)
    ahead_x, ahead_v, ahead_xx, ahead_xv, ahead_vv = _parts(predict(belief, step_s, agility, speedup))
    off_x, off_v = later[..., POSITION] - ahead_x, later[..., VELOCITY] - ahead_v
    determinant = ahead_xx * ahead_vv - ahead_xv**2
    pull_x = (ahead_vv * off_x - ahead_xv * off_v) / determinant
    pull_v = (ahead_xx * off_v - ahead_xv * off_x) / determinant * speedup + step_s * pull_x
    return _joined(x + xx * pull_x + xv * pull_v, v + xv * pull_x + vv * pull_v, xx, xv, vv)


def _parts(belief: Floats) -> list[Floats]:
    return [belief[..., part] for part in range(5)]


def _joined(*parts: Floats) -> Floats:
    belief = np.empty((*parts[0].shape, 5))
    for index, part in enumerate(parts):
        belief[..., index] = part
    return belief
