import cv2
import numpy as np
import pytest

from vision import VideoFile, View, track_video
from vision.detection.detections import Detections


@pytest.mark.parametrize("fps", [5, 25, 50])
def test_a_vehicle_is_one_straight_track_from_edge_to_edge(studio, either, fps):
    road = studio.road()
    tracks = studio.track(lambda t: studio.car(road, 70 * t - 60, 30 + 15 * t), 6, either, fps).tracks
    assert len(tracks.ids) == 1 and np.ptp(tracks.xy[:, 0]) > 250
    x, y = tracks.xy.T
    assert np.abs(y - np.polyval(np.polyfit(x, y, 1), x)).max() < 2.5


def test_boxes_lie_on_the_vehicle(studio, finder):
    road = studio.road()
    tracks = studio.track(lambda t: studio.car(road, 20 + 50 * t, 80), 5, finder).tracks
    assert tracks.box == pytest.approx(np.array([[20 + 50 * t, 80, 36, 22] for t in tracks.time]), abs=2.5)
    assert set(tracks.label) == {"car"}


def test_the_builtin_network_finds_what_the_main_one_cannot(studio, finder):
    road = studio.road()
    tracks = studio.track(lambda t: studio.car(road, 60 * t - 40, 80, red=False), 6, finder).tracks
    assert tracks.classes.tolist() == ["vehicle"]


def test_vehicles_that_pass_each_other_keep_their_ids(studio, finder):
    road = studio.road()
    tracks = studio.track(
        lambda t: studio.car(studio.car(road, 55 * t, 70), 280 - 55 * t, 96), 5, finder
    ).tracks
    assert sorted(round(np.diff(track.xy[[0, -1], 0])[0] / 250) for track in tracks.each()) == [-1, 1]


def test_a_track_survives_two_seconds_under_a_bridge(studio, finder):
    road = studio.road()

    def draw(t):
        picture = studio.car(road, 40 * t, 80)
        picture[:, 100:220] = road[:, 100:220]
        return picture

    tracks = studio.track(draw, 7.5, finder).tracks
    assert len(tracks.ids) == 1 and np.ptp(tracks.xy[:, 0]) > 250


def test_a_track_survives_a_long_wait(studio, either):
    road = studio.road()

    def draw(t):
        return studio.car(road, np.interp(t, [1, 4, 5, 35, 36, 39], [-40, 130, 150, 150, 170, 330]), 80)

    tracks = studio.track(draw, 39, either, fps=6).tracks
    assert len(tracks.ids) == 1 and np.ptp(tracks.time) > 35


def shadow(road, t):
    light = np.ones(road.shape, np.float32)
    cv2.ellipse(light, (round(50 * t), 90), (35, 20), 0, 0, 360, (0.6, 0.6, 0.6), -1)
    return (road * cv2.blur(light, (5, 5))).astype(np.uint8)


def tree(road, t):
    picture = road.copy()
    picture[20:80, 30:90] = np.roll(
        road[100:160, 100:160] * (0.3, 1.5, 0.3), round(5 * np.sin(5 * t)), axis=1
    )
    return picture


def clock(road, t):
    return cv2.putText(road.copy(), f"12:00:{int(t):02}", (200, 20), 0, 0.6, (255, 255, 255), 2)


def rain(road, t):
    picture = road.copy()
    for x, y in np.random.default_rng(round(t * 100)).integers(0, (320, 192), (40, 2)).tolist():
        cv2.line(picture, (x, y), (x + 2, y + 12), (230, 230, 230))
    return picture


def exposure(road, t):
    return cv2.convertScaleAbs(road, alpha=1.4 if int(t) % 2 else 0.8)


@pytest.mark.parametrize("nuisance", [shadow, tree, clock, rain, exposure])
def test_what_is_not_traffic_is_not_tracked(studio, either, nuisance):
    road = studio.road()
    assert not len(studio.track(lambda t: nuisance(road, t), 6, either).tracks)


@pytest.mark.parametrize("nuisance", [lambda road, _: road, tree, clock])
def test_an_empty_road_costs_the_network_little(studio, finder, nuisance):
    road = studio.road()
    studio.track(lambda t: nuisance(road, t), 45, finder, fps=8)
    assert finder.network.passes < 0.7 * 45


def test_a_vehicle_is_still_seen_where_a_tree_was_ignored(studio, finder):
    road = studio.road()
    tracks = studio.track(
        lambda t: studio.car(tree(road, t), 70 * (t - 10) - 40, 40), 15, finder, fps=12
    ).tracks
    assert tracks.classes.tolist() == ["car"] and tracks.xy[0, 0] < 40


def test_the_network_sees_the_road_and_whatever_moves_off_it(studio, finder):
    road, mask = studio.road(), np.zeros((192, 320), bool)
    mask[140:170] = True
    view = View((320, 192), mask)
    studio.track(lambda t: studio.car(road, 50 * t, 145), 6, finder, view=view)
    assert finder.network.spent < 0.6 * finder.network.passes * finder.network.pixels
    tracks = studio.track(lambda t: studio.car(road, 400 - 60 * t, 10), 7, finder, view=view).tracks
    assert tracks.classes.tolist() == ["car"] and np.ptp(tracks.xy[:, 0]) > 270


def test_a_slowdown_thins_the_passes_and_keeps_the_track(studio, finder):
    road, passes = studio.road(), []
    for slowdown in 1, 2:
        tracks = studio.track(lambda t: studio.car(road, 45 * t, 80), 6, finder, slowdown=slowdown).tracks
        assert len(tracks.ids) == 1
        passes.append(finder.network.passes - sum(passes))
    assert passes[1] < 0.65 * passes[0]


def test_a_stream_padded_with_copies_is_tracked_like_a_slow_one(studio, either):
    road = studio.road()
    tracks = studio.track(lambda t: studio.car(road, 12 * int(t * 5) - 40, 80), 6, either).tracks
    assert len(tracks.ids) == 1 and np.ptp(tracks.xy[:, 0]) > 250


def test_the_main_network_is_asked_seldom_unless_the_builtin_one_is_blind(studio, finder, monkeypatch):
    road = studio.road()
    video = studio.film(lambda t: studio.car(road, 130 * (t % 3) - 40, 80), 12)
    assert len(track_video(video, finder).tracks.ids) == 4
    seldom = finder.network.passes
    monkeypatch.setattr("vision.detection.networks.builtin.detect", lambda *_: Detections.none())
    assert len(track_video(VideoFile(video.path), finder).tracks.ids) >= 3
    assert seldom <= 14 and finder.network.passes - seldom > 2 * seldom
