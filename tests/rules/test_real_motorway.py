"""One real camera's hours of detections, through our own tracker."""

from benchmarks.real import motorway


def test_normal_traffic_raises_next_to_nothing_and_is_caught_when_reversed(shared):
    found = motorway.normal_traffic(shared / "data", "K295")
    assert [alarm.event.kind for alarm in found.alarms] == []
    assert found.caught >= 0.99 * found.travelled > 2000


def test_real_stops_are_found(shared):
    stops = motorway.stops(shared / "data", "K211")
    assert stops.found >= 0.95 * stops.labelled > 15
