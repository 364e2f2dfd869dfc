import numpy as np
import pytest

from tracepoints.errors import InputError
from vision.detection.detections import (
    BUS,
    CAR,
    MOTORCYCLE,
    PERSON,
    TRUCK,
    VEHICLE,
    Detections,
    one_box_each,
    road_user_classes,
    without_false_people,
)
from vision.detection.fusion import fuse
from vision.tracking.lifecycle import TRACK, voted_classes


def found(*rows):
    table = np.array(rows, float)
    return Detections(table[:, :4], table[:, 4], table[:, 5].astype(int))


def test_classes_are_matched_by_name():
    assert road_user_classes({0: "dog", 1: "Lorry", 2: "small-vehicle"}, "m") == {1: TRUCK, 2: CAR}
    with pytest.raises(InputError, match="no vehicle class"):
        road_user_classes({0: "person", 1: "dog"}, "m")


def test_one_box_for_a_vehicle_of_two_classes_and_its_passenger():
    kept = one_box_each(
        found([0, 0, 90, 50, 0.5, TRUCK], [1, 1, 90, 50, 0.6, BUS], [9, 9, 19, 29, 0.7, PERSON])
    )
    assert kept.classes.tolist() == [BUS]


def test_a_rider_joins_the_motorcycle():
    kept = one_box_each(found([0, 20, 20, 50, 0.3, MOTORCYCLE], [2, 0, 18, 35, 0.7, PERSON]))
    assert (kept.boxes.tolist(), kept.classes.tolist()) == ([[0, 0, 20, 50]], [MOTORCYCLE])


def test_a_faint_person_in_the_shape_of_a_car_is_a_vehicle():
    people = found([0, 0, 30, 20, 0.2, PERSON], [0, 0, 10, 30, 0.2, PERSON], [0, 0, 20, 20, 0.9, PERSON])
    assert without_false_people(people, 480).classes.tolist() == [VEHICLE, PERSON, PERSON]


@pytest.mark.parametrize(
    ("score", "extent", "speed", "voted"),
    [
        (0.5, (10, 30), 25, PERSON),
        (0.5, (10, 30), 120, MOTORCYCLE),
        (0.5, (30, 25), 9, VEHICLE),
        (0.01, (10, 30), 9, VEHICLE),
    ],
)
def test_a_person_is_upright_slow_and_more_than_a_guess(score, extent, speed, voted):
    tracks = np.zeros(1, TRACK)
    tracks["votes"][0, PERSON], tracks["hits"], tracks["extents"], tracks["speeds"] = score, 1, extent, speed
    tracks["asked"] = 1
    assert voted_classes(tracks).tolist() == [voted]


def test_what_both_networks_see_is_one_road_user_with_the_named_box():
    own = found([0, 0, 38, 20, 0.5, VEHICLE], [100, 0, 130, 20, 0.3, VEHICLE], [5, 2, 15, 10, 0.3, VEHICLE])
    both = fuse(own, found([0, 0, 40, 22, 0.45, BUS], [200, 0, 210, 30, 0.6, PERSON]))
    assert both.found.boxes.tolist() == [[0, 0, 40, 22], [200, 0, 210, 30], [100, 0, 130, 20]]
    assert both.found.classes.tolist() == [BUS, PERSON, VEHICLE]
    assert both.found.scores.tolist() == [0.5, 0.6, 0.3]
    assert (both.names.sum(axis=1).tolist(), both.own[:, 0].tolist()) == ([0.45, 0.6, 0], [0.5, 0, 0.3])
    assert fuse(own, Detections.none()).asked and not fuse(own, None).asked
