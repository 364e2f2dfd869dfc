import cv2
import numpy as np
import pytest

from vision import View, compare_views
from vision.camera.views import match_views
from vision.online import OnlineTracker
from vision.pictures import translated


def test_shake_is_taken_out_of_the_path(studio, either):
    road = studio.road()

    def draw(t):
        return translated(studio.car(road, 20 + 50 * t, 80), 4 * np.sin(np.array([7, 5]) * t))

    tracks = studio.track(draw, 5, either).tracks
    assert len(tracks.ids) == 1 and np.ptp(tracks.xy[:, 1]) < 2


def test_tracks_are_given_in_the_references_place(studio, finder):
    road, shift = studio.road(), np.array([13.0, -7.0])
    view = View((320, 192), picture=road)
    tracked = studio.track(
        lambda t: translated(studio.car(road, 20 + 50 * t, 80), shift), 5, finder, view=view
    )
    assert tracked.offset == pytest.approx(shift, abs=0.7) and not tracked.suspended
    assert tracked.tracks.xy[:, 1] == pytest.approx(80 + 22 * 0.75, abs=2)


def test_another_view_ends_tracks_and_suspends_the_rules(studio, finder):
    roads = studio.road(), studio.road(seed=1)
    tracked = studio.track(lambda t: studio.car(roads[4 <= t < 8], 24 * t, 80), 12, finder)
    assert len(tracked.tracks.ids) == 3
    assert tracked.suspended == [pytest.approx((4, 8), abs=0.1)]
    assert "another view from 4 s to 8 s" in tracked.notices[0]


def test_views_are_compared_by_structure_and_not_by_light(studio):
    road = studio.road()
    dim = translated(road // 3, np.array([9.0, 5.0]))
    assert match_views(road, dim).shift == pytest.approx([9, 5], abs=0.7)
    verdicts = [compare_views(road, other) for other in (dim, studio.road(seed=1), road * 0)]
    assert verdicts == ["same", "different", "unknown"]


def test_a_camera_that_drifts_and_rolls_is_followed(studio, finder):
    road = studio.road()

    def draw(t):
        turn = cv2.getRotationMatrix2D((160, 96), 1.5 * t, 1) + np.array([[0, 0, 2], [0, 0, -4]]) * t
        return cv2.warpAffine(road, turn, (320, 192), borderMode=cv2.BORDER_REFLECT)

    video = studio.film(draw, 8)
    tracker = OnlineTracker(video.size, finder)
    *_, last = [points for frame in video.frames() for points in tracker.push(frame)] + tracker.finish()
    assert last.time > 6 and last.offset == pytest.approx([2 * last.time, -4 * last.time], abs=3)
