import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vision.assignment import assign
from vision.boxes import centres, iou, share_inside, shifted, within
from vision.pictures import median
from vision.tracking import kalman
from vision.tracking import motion_model as model
from vision.tracking.perspective import Perspective, nearness
from vision.tracking.smoothing import ROW, bridged

BOX = st.tuples(*[st.floats(-99, 99)] * 2, *[st.floats(1, 99)] * 2).map(
    lambda b: [b[0], b[1], b[0] + b[2], b[1] + b[3]]
)
BOXES = st.lists(BOX, min_size=1, max_size=6).map(np.array)
#: The horizon of `seen` is the row 20.
PLANE = np.array([0, 1 / 115, -20 / 115])


def seen(distances_m):
    """Boxes of a 2 m cube, 3 m to one side of a camera that is 8 m up."""
    return np.array([240, 20, 240, 20]) + 500 * np.array([2, 7, 4, 9]) / np.array(distances_m)[:, None]


@given(BOXES, BOXES)
def test_overlap_is_a_symmetric_share_wherever_the_boxes_are(a, b):
    overlap, by = iou(a, b), np.array([7.0, -3.0])
    assert overlap == pytest.approx(iou(shifted(b, by), shifted(a, by)).T, abs=1e-9)
    assert (overlap >= 0).all() and (overlap <= share_inside(a, b) + 1e-9).all()
    assert np.diag(iou(a, a)) == pytest.approx(1)


@given(BOXES, BOX)
def test_clipped_boxes_lie_in_the_window(boxes, window):
    corners = within(boxes, np.array(window)).reshape(-1, 2)
    assert (corners >= window[:2]).all() and (corners <= window[2:]).all()


@given(BOXES, BOXES)
def test_pairs_are_one_to_one_and_alike(a, b):
    rows, columns = assign(iou(a, b), 0.2)
    assert len(set(columns)) == len(rows) and (iou(a, b)[rows, columns] >= 0.2).all()


@given(st.integers(0, 4), st.integers(0, 99))
def test_the_median_picture_is_numpys(half, seed):
    pictures = np.random.default_rng(seed).integers(0, 256, (2 * half + 1, 4, 5), np.uint8)
    assert (median(list(pictures)) == np.median(pictures, axis=0)).all()


def test_perspective_is_learned_despite_wrong_boxes():
    perspective, far = Perspective((480, 270)), np.linspace(25, 70, 20)
    after = seen(far - 8)
    after[::5, 2:] += 30
    perspective.learn(seen(far), after)
    distant, near = nearness(seen([60, 20]), perspective.plane)
    assert near / distant == pytest.approx(3, rel=0.15)


def test_prediction_follows_a_steady_speed_towards_the_camera():
    before, now, later = seen([40.001, 40, 30])[:, None]
    belief = kalman.start(now, 1.0, 1.0)
    belief[..., kalman.VELOCITY] = model.edge_velocities(now, centres(now - before) * 20_000, PLANE)
    ahead = kalman.predict(belief, *model.step(belief, 0.5, PLANE))
    assert ahead[..., kalman.POSITION] == pytest.approx(later, abs=0.05)


def test_gaps_are_bridged_in_perspective():
    rows = np.zeros(2, ROW)
    rows["time"], rows["box"], rows["plane"] = [0, 1], seen([40, 20]), PLANE
    rows = bridged(rows)
    assert len(rows) > 3 and rows["box"] == pytest.approx(seen(40 - 20 * rows["time"]), abs=0.05)
