import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from patterns import edit
from patterns.ground.calibration import fit_calibration, speeds_kmh
from patterns.ground.homography import Ground
from patterns.road.layout import Road
from patterns.scene.model import Pattern, Scene
from patterns.scene.polygons import in_polygon
from testbed.traffic import drive, lane

seeds = st.integers(0, 10**6)
SQUARE = np.array([[0.0, 0], [100, 0], [100, 100], [0, 100]])


def some_view(seed):
    random = np.random.default_rng(seed)
    return Ground(
        np.eye(3) + random.uniform(-1, 1, (3, 3)) * [[0.3, 0.3, 50], [0.3, 0.3, 50], [1e-3, 1e-3, 0]]
    )


@given(seeds)
def test_a_calibration_recovers_metres_and_speed(seed):
    view, car = some_view(seed), drive(1, lane(3), speed=20, noise=0)
    metres = fit_calibration(view.of(SQUARE), SQUARE)
    pixels = type(car).from_columns(car.track_id, car.time, view.of(car.xy))
    assert metres.of(pixels.xy) == pytest.approx(car.xy, abs=1e-4)
    assert speeds_kmh(pixels, metres) == pytest.approx(72, abs=0.01)


@pytest.mark.parametrize(
    ("at", "cause"),
    [
        (SQUARE[:3], "four or more"),
        ([[0, 0], [1, 1], [2, 2], [0, 5]], "in a line"),
        (SQUARE[[0, 2, 1, 3]], "order"),
    ],
)
def test_a_bad_calibration_names_its_fault(at, cause):
    with pytest.raises(ValueError, match=cause):
        fit_calibration(np.array(at, float), SQUARE[: len(at)])


@given(seeds)
def test_being_inside_a_polygon_survives_any_view(seed):
    points, view = np.random.default_rng(seed).uniform(-50, 150, (50, 2)), some_view(seed)
    inside = ((points > 0) & (points < 100)).all(axis=1)
    assert (in_polygon(view.of(SQUARE), view.of(points)) == inside).all()


@given(st.integers(200, 4000), st.integers(200, 4000))
def test_a_resized_scene_has_the_same_road_on_the_ground(width, height):
    patterns = [Pattern(id=1, name="a", count=9, centre=[(10, 400), (900, 150)], width=30)]
    scene = Scene(frame_size=(960, 540), patterns=patterns, perspective=some_view(1).matrix.tolist())
    before, after = (
        Road(each.patterns, each.ground) for each in (scene, edit.resized(scene, (width, height)))
    )
    index, offset = before.coordinates(after.lines[0])
    assert np.abs(offset).max() < 0.05
    assert index[0, [0, -1]] == pytest.approx([0, 39], abs=0.01)
    assert np.median(after.widths) == pytest.approx(np.median(before.widths), rel=0.03)
