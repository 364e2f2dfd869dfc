from collections import Counter

import pytest

import lanewise
from benchmarks.lanes import alarms
from benchmarks.real import thin
from benchmarks.real.sheet import alarms_of
from patterns import edit


@pytest.fixture(scope="module")
def outcomes(shared):
    return {name: alarms.measure(tracks) for name, tracks in alarms.real_tracks(shared / "data")}


def total(outcomes, field):
    return sum(getattr(outcome, field) for outcome in outcomes.values())


def test_ordinary_traffic_raises_at_most_one_wrong_way_alarm_in_a_thousand(outcomes):
    raised = sum(event.kind == "wrong_way" for outcome in outcomes.values() for event in outcome.events)
    assert raised <= total(outcomes, "vehicles") / 1000


def test_patterns_cover_the_traffic_and_catch_it_when_reversed(outcomes):
    assert total(outcomes, "covered") >= 0.8 * total(outcomes, "moving")
    assert total(outcomes, "caught_of_far") >= 0.95 * total(outcomes, "far")


def test_lane_keepers_change_no_lane(outcomes):
    assert outcomes["ngsim-i80-keepers"].events == []


@pytest.mark.parametrize("first", [1, 2, 3, 4])
def test_two_merged_lanes_of_lane_changers_keep_their_vehicles(lane_changers, first):
    tracks, scene = lane_changers
    merged = edit.merged(scene, first, first + 1)
    before, after = (Counter(lanewise.count(tracks, each)["pattern"]) for each in (scene, merged))
    assert after[first] == pytest.approx(before[first] + before[first + 1], abs=3)
    assert len(alarms_of(lanewise.detect(tracks, merged))) <= len(alarms_of(lanewise.detect(tracks, scene)))


@pytest.fixture(scope="module")
def lane_changers(shared):
    tracks = lanewise.read_tracks(shared / "data" / "tracks" / "ngsim-us101.parquet")
    return tracks, lanewise.learn(tracks)


def test_offenders_among_eight_real_vehicles_are_caught_and_nobody_else(shared):
    sets = (tracks for name, tracks in alarms.real_tracks(shared / "data") if name.startswith("detrac-39"))
    totals = sum(map(thin.measure, sets), Counter())
    assert totals["offenders_caught"] >= 4 and totals["wronged"] == 0
