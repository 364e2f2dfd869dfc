"""Real stops, from their pixels."""

import pytest

import lanewise
from benchmarks.real.motorway import DUE_S, EARLY_S
from benchmarks.real.sheet import alarms_of


@pytest.mark.parametrize(
    ("name", "place", "from_s"),
    [("sichuan-motorway-stopped-car", (342, 214), 23), ("aimetis-shoulder-stop", (82, 110), 35)],
)
def test_a_stop_is_raised_once_and_in_time(shared, name, place, from_s):
    tracks = lanewise.track(shared / f"data/video/{name}.mp4", model=str(shared / "models/yolo11n.pt"))
    events = alarms_of(lanewise.detect(tracks, lanewise.learn(tracks)))
    (stop,) = [event for event in events if event.kind == "stopped"]
    assert (stop.x, stop.y) == pytest.approx(place, abs=12)
    assert from_s - EARLY_S < stop.raised < from_s + DUE_S < stop.end - 10
