from dataclasses import replace

import numpy as np
import pytest

import lanewise
from benchmarks.lanes import clustering
from benchmarks.simulation.camera import Camera
from testbed import traffic
from testbed.traffic import LANE, drive, flow, joined, lane
from tracepoints.footprint import ground_points


def names(tracks, **options):
    return [pattern.name for pattern in lanewise.learn(tracks, **options).patterns]


def test_a_motorway_gets_named_lanes_with_widths_and_neighbours():
    scene = lanewise.learn(traffic.motorway(), y_axis="up")
    assert [(p.name, round(p.line[20, 1] / LANE), p.count) for p in scene.patterns] == [
        ("eastbound lane 1", 1, 60),
        ("eastbound lane 2", 0, 60),
        ("westbound lane 1", 4, 60),
        ("westbound lane 2", 5, 60),
    ]
    assert [pattern.width for pattern in scene.patterns] == pytest.approx([LANE] * 4, rel=0.1)
    assert {r.patterns for r in scene.relations if r.kind == "neighbours"} == {(1, 2), (3, 4)}
    assert scene.zones == []


def test_left_and_right_follow_the_y_axis_and_the_compass_follows_north():
    tracks = traffic.junction(20)
    assert "west to north, left" in names(tracks, y_axis="up")
    assert "west to south, right" in names(tracks)
    assert "south to west, left" in names(tracks, y_axis="up", north_deg=90)


def test_a_guide_zone_lies_between_the_lanes_that_part():
    (zone,) = lanewise.learn(traffic.junction(20), y_axis="up").zones
    low, high = np.min(zone.polygon, axis=0), np.max(zone.polygon, axis=0)
    assert zone.kind == "guide"
    assert low[0] < 40 < 95 < high[0] < 115
    assert -1 < low[1] < 0.5


def test_a_one_lane_road_is_one_pattern():
    assert names(flow([lane(0)], 60)) == ["eastbound lane 1"]


def test_a_rare_lane_is_learned():
    rare = [drive(900 + number, lane(2), 20 * number) for number in range(6)]
    assert len(names(joined(flow([lane(0), lane(1)], 150), *rare))) == 3


def test_offenders_in_the_learning_data_make_no_pattern():
    changers = [
        drive(900 + n, [(0, 0), (60 + 3 * n, 0), (110 + 3 * n, LANE), (200, LANE)], 9 * n) for n in range(15)
    ]
    wrong_way = [drive(950 + n, lane(1, backwards=True), 30 * n) for n in range(5)]
    tracks = joined(flow([lane(0), lane(1)], 50), *changers, *wrong_way)
    scene = lanewise.learn(tracks)
    assert len(scene.patterns) == 2
    assert sum(event.kind == "wrong_way" for event in lanewise.detect(tracks, scene)) == 5


@pytest.mark.parametrize("vehicles", [0, 1, 5])
def test_too_little_traffic_invents_no_lanes(vehicles):
    tracks = flow([lane(0)], 5)
    tracks = tracks[tracks.track_id <= vehicles]
    scene = lanewise.learn(tracks)
    assert scene.patterns == []
    assert "Too little traffic" in scene.notices[0]
    assert lanewise.detect(tracks, scene) == []
    assert lanewise.assign(tracks, scene)["pattern"].to_list() == [-1] * vehicles
    assert len(lanewise.count(tracks, scene)) == vehicles


def test_lorries_seen_from_the_side_stay_in_their_lane():
    camera, world = (
        Camera((70, -40, 10), (100, 0), 70, (1280, 720), 25),
        flow([lane(0), lane(1), lane(2)], 30),
    )
    lorry = world.track_id % 4 == 0
    outlines = [
        camera.outline(world.xy, np.zeros(len(world)), size) for size in ((12, 2.5, 3.8), (4.4, 1.8, 1.5))
    ]
    edges = np.where(lorry[:, None], *outlines)
    box = np.c_[edges[:, :2], edges[:, 2:] - edges[:, :2]].astype(np.float32)
    seen = replace(world, box=box, label=None, frame_size=camera.frame_size)[camera.detects(edges)]
    seen = replace(seen, xy=ground_points(seen))
    scene = lanewise.learn(seen)
    assigned = lanewise.assign(seen, scene)
    assert len({(track % 3, pattern) for track, pattern in assigned.iter_rows()}) == len(scene.patterns) == 3
    assert lanewise.detect(seen, scene) == []


def test_perspective_is_found_without_boxes_and_only_where_there_is_one():
    changer = drive(900, [(0, 0), (120, 0), (170, LANE), (200, LANE)], 31, speed=25)
    world, camera = joined(traffic.motorway(15), changer), Camera((-20, 8, 9), (30, 8), 50, (1280, 720), 25)
    seen = replace(world, xy=camera.project(np.c_[world.xy, np.zeros(len(world))]))
    scene = lanewise.learn(seen)
    assert (len(scene.patterns), lanewise.learn(world).perspective) == (4, None)
    assert [(event.kind, event.track_id) for event in lanewise.detect(seen, scene)] == [("lane_change", 900)]


@pytest.mark.parametrize("lost_at_s", [1, 3.7, 6])
def test_a_broken_track_is_counted_once(lost_at_s):
    whole = drive(900, lane(0), 50, speed=25)
    age_s = whole.time - 50
    broken = replace(whole, track_id=np.where(age_s < lost_at_s, 900, 901))[
        abs(age_s - lost_at_s - 0.3) > 0.4
    ]
    ordinary = traffic.motorway(30)
    assert len(lanewise.count(joined(ordinary, broken), lanewise.learn(ordinary))) == 121


@pytest.mark.parametrize("name", clustering.LABELLED)
def test_labelled_tracks_are_clustered_right(shared, name):
    assert clustering.accuracy(*clustering.labelled(shared / "data", name))[0] >= 0.97


@pytest.mark.parametrize("name", clustering.HIGHWAYS)
def test_forty_tracks_are_enough(shared, name):
    assert clustering.accuracy_from_few(*clustering.labelled(shared / "data", name)) >= 0.9


def test_lanes_are_found_where_most_vehicles_change_lane(shared):
    assert len(names(shared / "data/tracks/ngsim-us101.parquet")) == 5
