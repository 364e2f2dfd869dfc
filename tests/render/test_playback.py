import numpy as np
import pytest

from lanewise.render.playback import TRAIL_S, Playback
from tracepoints.tracks import Tracks


def test_a_track_glides_between_detections(tracks):
    traffic = Playback(tracks).at(1.5)
    assert traffic.trails[0, [0, -1], 0] == pytest.approx([210 - 100 * TRAIL_S, 210])
    assert traffic.boxes[0] == pytest.approx([195, 90, 30, 20])


def test_a_tag_gives_the_speed_only_where_it_is_known(tracks):
    playback = Playback(tracks, np.array([np.nan, 40.2, 50.0]))
    assert playback.at(0.5).tags + playback.at(1.5).tags == ["car 7", "40 km/h"]


def test_a_track_is_seen_from_its_first_detection_to_its_last(tracks):
    assert [Playback(tracks).at(time_s).ids for time_s in (-0.1, 0, 2, 2.1)] == [[], [7], [7], []]


def test_tracks_do_not_borrow_each_others_rows():
    tracks = Tracks.from_columns(["a", "b", "b"], [1, 0, 2], [[5, 5], [0, 0], [20, 0]])
    traffic = Playback(tracks).at(1)
    assert traffic.ids == ["a", "b"] and (traffic.trails[0] == 5).all()
    assert traffic.trails[1, [0, -1]].tolist() == [[0, 0], [10, 0]]
