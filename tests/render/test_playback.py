import numpy as np
import pytest

from lanewise.render.playback import TRAIL_S, Playback
from tracepoints.tracks import Tracks


def test_a_track_glides_between_detections(tracks):
    (seen,) = Playback(tracks, np.array([30.0, 40.0, 50.0])).at(1.5)
    assert seen.trail[:, 0] == pytest.approx([210 - 100 * TRAIL_S, 160, 210])
    assert seen.box == pytest.approx([195, 90, 30, 20])
    assert (seen.name, seen.speed_kmh) == ("car 7", 40)


def test_a_track_is_seen_from_its_first_detection_to_its_last(tracks):
    assert [len(Playback(tracks).at(time_s)) for time_s in (-0.1, 0, 2, 2.1)] == [0, 1, 1, 0]


def test_tracks_do_not_borrow_each_others_rows():
    tracks = Tracks.from_columns(["a", "b", "b"], [1, 0, 2], [[5, 5], [0, 0], [20, 0]])
    a, b = Playback(tracks).at(1)
    assert (a.trail == 5).all() and b.trail.tolist() == [[0, 0], [10, 0]]
