"""A vehicle that the networks lose, and what then appears on its way."""

import numpy as np
import pytest

from vision.detection.detections import CAR
from vision.tracking import kalman
from vision.tracking.lifecycle import TRACK
from vision.tracking.lost_vehicles import LostVehicles
from vision.tracking.perspective import FLAT

ROAD = np.random.default_rng(0).integers(110, 120, (120, 240), np.uint8)
NONE = np.zeros(0, TRACK)


def with_patch(x, y, level=60, width=10, picture=ROAD):
    picture = picture.copy()
    picture[y - 3 : y + 3, x - width // 2 : x + width // 2] = level
    return picture


def standing(draw, empty=ROAD, seconds=6):
    """The middles of those that stand at the end. One was lost at (60, 60), going right at 20 pixels a second."""
    lost, track = LostVehicles(), np.zeros(1, TRACK)
    track["belief"][0, :, kalman.POSITION], track["belief"][0, :, kalman.VELOCITY] = (
        (52, 54, 68, 66),
        (20, 0, 20, 0),
    )
    track["travelled"], track["votes"][0, CAR] = True, 1
    lost.add(track, 0, empty)
    for second in range(1, seconds):
        lost.search(draw(second), second, np.zeros((0, 4)), FLAT)
        found = lost.standing(draw(second), second, NONE)
    return [np.round((box[:2] + box[2:]) / 2).tolist() for _, box in found]


def test_what_appears_on_its_way_and_stays_is_the_vehicle():
    assert standing(lambda _: with_patch(110, 60), seconds=30) == [pytest.approx([110, 60], abs=1)]


@pytest.mark.parametrize(
    "draw",
    [
        pytest.param(lambda second: with_patch(70 + 10 * second, 60), id="drives on"),
        pytest.param(lambda second: with_patch(110, 60) if second < 5 else ROAD, id="leaves again"),
        pytest.param(lambda _: with_patch(110, 90), id="off its way"),
        pytest.param(lambda _: with_patch(110, 60, width=90), id="a long shadow"),
        pytest.param(lambda _: ROAD // 2, id="the exposure"),
    ],
)
def test_other_changes_are_not(draw):
    assert standing(draw) == []


def test_nor_is_the_place_that_a_parked_car_left_or_a_clocks_next_digit():
    assert standing(lambda _: ROAD, empty=with_patch(110, 60)) == []
    digit = with_patch(110, 60, 255, width=2)
    assert standing(lambda _: with_patch(110, 60, 255), empty=digit) == []
