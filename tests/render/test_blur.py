import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lanewise.render.blur import blur_bystanders

NOISE = np.random.default_rng(0).integers(0, 256, (120, 200, 3), np.uint8)


def detail(picture):
    return np.abs(np.diff(picture.astype(int), axis=1)).mean()


def test_only_a_nearer_bystander_is_blurred_over_the_offender():
    offender, behind, in_front = (60, 30, 120, 80), (30, 10, 90, 50), (100, 60, 160, 110)
    blurred = blur_bystanders(NOISE, np.array([offender, behind, in_front], float), np.arange(3) == 0)
    assert np.array_equal(blurred[30:60, 60:120], NOISE[30:60, 60:120])
    assert np.array_equal(blurred[:, 175:], NOISE[:, 175:])
    for region in blurred[10:30, 30:90], blurred[60:110, 100:160]:
        assert detail(region) < detail(NOISE) / 20


@given(st.floats(-300, 300), st.floats(-300, 300), st.floats(0, 400), st.floats(0, 400))
def test_any_box_loses_its_detail_wherever_it_lies(left, top, width, height):
    corners = np.array([(left, top, left + width, top + height), (np.nan,) * 4])
    blurred = blur_bystanders(NOISE, corners, np.zeros(2, bool))
    left, top, right, bottom = corners[0].clip(min=0).astype(int)
    if min((region := blurred[top:bottom, left:right]).shape[:2]) >= 12:
        assert detail(region) < detail(NOISE) / 4
