import numpy as np
import pytest

from benchmarks.simulation.camera import Camera, View

CAMERA = Camera((0, 0, 10), (30, 0), 90, (1000, 600), 10)
CAR_M = (4.4, 1.8, 1.5)


def test_the_aim_is_central_farther_is_higher_and_left_is_left():
    aim, farther, left = CAMERA.project(np.array([[30, 0, 0], [60, 0, 0], [30, 2, 0]]))
    assert aim == pytest.approx([500, 300])
    assert farther[1] < 300
    assert left == pytest.approx([500 - 500 * 2 / np.hypot(30, 10), 300])


def test_a_tall_body_stands_on_the_same_ground_but_reaches_higher():
    car, van = (CAMERA.outline(np.array([[30, 0]]), np.zeros(1), (4.4, 1.8, up))[0] for up in (1.5, 2.5))
    assert van[3] == pytest.approx(car[3])
    assert van[1] < car[1]


def test_nothing_tiny_behind_outside_or_beyond_reach_is_seen():
    places = np.array([[30, 0], [200, 0], [-30, 0], [30, 60]])
    assert View(CAMERA, 500).sees(places, np.zeros(4), CAR_M).tolist() == [True, False, False, False]
    assert not View(CAMERA, 20).sees(places, np.zeros(4), CAR_M).any()
