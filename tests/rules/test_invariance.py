"""The same traffic gives the same events, however it arrives and whatever its units."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lanewise
from detectors.core.engine import Engine
from testbed import traffic
from testbed.traffic import LANE, LEFT, ONCOMING, arc, drive, joined

TRACKS = joined(
    traffic.junction(25),
    drive(900, ONCOMING[::-1], 10),
    drive(901, [(0, 0), (50, 0), (75, LANE), *LEFT[1:]], 21, speed=10),
    drive(902, [(0, 0), *arc(106, 8, 8, -90, 0), (114, 80)], 33, speed=10),
    drive(903, [(0, LANE), *arc(100, 2 * LANE, LANE, -90, 90), (0, 3 * LANE)], 42, speed=5),
    drive(904, [(170, 3 * LANE), (50, 3 * LANE, 35)], 55),
)


def events_of(tracks):
    return lanewise.detect(tracks, lanewise.learn(tracks))


@pytest.fixture(scope="module")
def expected():
    events = events_of(TRACKS)
    kinds = {900: "wrong_way", 901: "guide_lane", 902: "guide_lane", 903: "u_turn", 904: "stopped"}
    assert sorted((event.track_id, event.kind) for event in events) == list(kinds.items())
    return events


def assert_same(events, expected, within_s):
    assert [(e.track_id, e.kind, e.severity) for e in events] == [
        (e.track_id, e.kind, e.severity) for e in expected
    ]
    assert [event.raised for event in events] == pytest.approx(
        [event.raised for event in expected], abs=within_s
    )


def test_point_by_point_equals_all_at_once(expected):
    engine, order = Engine(lanewise.learn(TRACKS)), np.argsort(TRACKS.time, kind="stable")
    instants = np.split(order, np.flatnonzero(np.diff(TRACKS.time[order])) + 1)
    assert [event for rows in instants for event in engine.update(TRACKS[np.sort(rows)])] == expected


def test_8_hz_equals_25_hz(expected):
    assert_same(events_of(TRACKS[np.rint(TRACKS.time * traffic.HZ) % 3 == 0]), expected, within_s=0.6)


@settings(max_examples=6)
@given(st.floats(-4, 4), st.floats(0, 6.3), st.booleans(), st.floats(-1e3, 1e3))
def test_scale_rotation_and_mirroring_change_nothing(expected, log_scale, angle, mirrored, shift):
    place = (TRACKS.xy @ (1, -1j if mirrored else 1j) * np.exp(1j * angle) + shift) * 10**log_scale
    assert_same(events_of(replace(TRACKS, xy=np.c_[place.real, place.imag])), expected, within_s=0.1)
