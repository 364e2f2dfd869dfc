from dataclasses import replace

import numpy as np
import pytest

from benchmarks.simulation import Case, Incident, Vehicle, score
from detectors.core.events import Event
from tracepoints.tracks import Tracks


def case_with(*truth: Incident) -> Case:
    """Vehicles 0 and 1 go east, 2 goes west and 3 walks. Vehicle 1 is track 11 until 10 s, then track 14."""
    vehicle, time = np.repeat([0, 1, 2, 3, 1], [20, 10, 20, 20, 10]), np.r_[:20, :10, :20, :20, 10:20]
    xy = np.c_[time, vehicle].astype(float)
    tracks = Tracks.from_columns(np.repeat(range(10, 15), [20, 10, 20, 20, 10]), time, xy, label=["car"] * 80)
    east = Vehicle("car", "ordinary", "east_0", "east", "east")
    vehicles = [east, east, replace(east, movement="west"), Vehicle("person", "ordinary", "", "", None)]
    return Case("made-up", tracks, "up", 3.5, list(truth), dict(enumerate(vehicles)), vehicle, xy)


def alarm(kind: str, track_id: int, raised: float) -> Event:
    return Event(kind, "violation", track_id, raised - 1, raised, raised, 0, 0)


def test_an_incident_is_found_once_even_across_a_broken_track():
    case = case_with(Incident("lane_change", 1, 8, 12))
    tally = score(case, [alarm("lane_change", 11, 9), alarm("lane_change", 14, 12)], {}).kinds["lane_change"]
    assert (tally.recall, tally.precision, tally.false_alarms[0].track_id) == (1, 0.5, 14)


@pytest.mark.parametrize(
    "event", [alarm("guide_lane", 12, 5), alarm("guide_lane", 10, 15), alarm("lane_change", 10, 5)]
)
def test_another_vehicle_time_or_kind_is_both_a_miss_and_false(event):
    kinds = score(case_with(Incident("guide_lane", 0, 3, 7)), [event], {}).kinds
    assert kinds["guide_lane"].misses == [("guide_lane", 10, 5, 5, 0, "")]
    assert len(kinds[event.kind].false_alarms) == 1


@pytest.mark.parametrize("alarms", [0, 1, 2])
def test_an_unobservable_incident_is_no_miss_and_excuses_one_alarm(alarms):
    case = case_with(Incident("lane_change", 0, 0, 2, observable=False))
    tally = score(case, [alarm("lane_change", 10, 2)] * alarms, {}).kinds["lane_change"]
    assert (tally.observable, tally.unobservable_share, len(tally.false_alarms)) == (0, 1, alarms == 2)


@pytest.mark.parametrize(("raised", "timely"), [(4, 1), (4.1, 0)])
def test_a_late_wrong_way_alarm_is_found_but_not_in_time(raised, timely):
    case = case_with(Incident("wrong_way", 0, 2, 19, due=4))
    tally = score(case, [alarm("wrong_way", 10, raised)], {}).kinds["wrong_way"]
    assert (tally.recall, tally.timely_recall) == (1, timely)


def test_count_errors_that_cancel_in_total_show_by_movement():
    result = score(case_with(), [], {10: 0, 11: 0, 14: 0})
    assert (result.count_error, result.movements) == (0, {"east": (2, 3), "west": (1, 0)})
    assert result.movement_error == pytest.approx(2 / 3)


def test_a_case_survives_the_cache(tmp_path):
    case = case_with(Incident("wrong_way", 0, 2, 19, due=4))
    case.save(tmp_path / "made-up.parquet")
    loaded = Case.load(tmp_path / "made-up.parquet")
    assert (loaded.name, loaded.truth, loaded.vehicles) == (case.name, case.truth, case.vehicles)
    assert np.array_equal(loaded.tracks.xy, case.tracks.xy)
    assert np.array_equal(loaded.vehicle, case.vehicle)
