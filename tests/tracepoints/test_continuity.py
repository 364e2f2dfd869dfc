"""Ids that are used again, and holes in a file's times."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from testbed import traffic
from tracepoints.files import TrackFile, as_frame, write_track_file
from tracepoints.readers.continuity import holes
from tracepoints.readers.track_file import TrackOptions, read_frame, read_track_file
from tracepoints.tracks import Tracks


@pytest.fixture(scope="module")
def road():
    """A vehicle sets off each second, and takes 8 s."""
    return traffic.motorway(20)


def shapes(tracks):
    return sorted((track.time[0], len(track), *track.xy[-1]) for track in tracks.each())


@pytest.mark.parametrize("ids", [32, 12, 9], ids=["after a gap", "soon, in the same lane", "at once"])
def test_an_id_that_is_used_again_begins_a_track(road, ids):
    lanes = road
    if ids == 9:  # the next with the id sets off in the following frame, from the far end
        lanes = traffic.flow([traffic.lane(0)], 30, gap_s=8.04 / 9, speed=25)
    file = read_frame(as_frame(lanes).with_columns(pl.col("track_id") % ids), TrackOptions())
    assert shapes(file.tracks) == shapes(lanes) and f"{len(lanes.ids) - ids} more tracks" in file.notices[0]
    assert set(file.tracks.ids % 10 ** len(str(ids - 1))) == set(range(ids))


def test_a_short_occlusion_a_wild_point_and_a_wait_end_no_track(road):
    waiting = traffic.drive(900, [(0, 0), (100, 0, 60), (200, 0)])
    waiting = waiting[np.abs(waiting.time - 37) > 25]  # hidden in the queue
    tracks = traffic.joined(road[(road.track_id != 5) | (np.abs(road.xy[:, 0] - 100) > 50)], waiting)
    tracks.xy[300] += 80
    file = read_frame(as_frame(tracks), TrackOptions())
    assert file.tracks.ids.tolist() == tracks.ids.tolist() and not file.notices


def test_an_id_that_leaves_and_comes_back_beside_its_exit_is_no_u_turn():
    there, back = (
        traffic.drive(1, traffic.lane(0)),
        traffic.drive(1, traffic.lane(1, backwards=True), start_s=60),
    )
    assert read_frame(as_frame(traffic.joined(there, back)), TrackOptions()).tracks.ids.tolist() == [1, 11]


def test_our_own_tracks_keep_their_ids_and_their_facts(tmp_path):
    tracks = Tracks.from_columns([1] * 4, [0, 1, 2, 600], [[0, 0], [5, 0], [9, 0], [9, 0]], units="feet")
    write_track_file(tmp_path / "t.parquet", TrackFile(replace(tracks, frame_s=0.04, y_axis="down")))
    back = read_track_file(tmp_path / "t.parquet").tracks
    assert (back.ids.tolist(), back.frame_s, back.units, back.y_axis) == ([1], 0.04, "feet", "down")


def arrivals(starts_s):
    time = np.add.outer(starts_s, [0, 5]).ravel()
    return Tracks.from_columns(np.arange(len(time)) // 2, time, np.zeros((len(time), 2)))


def test_a_hole_in_busy_traffic_was_not_watched_but_a_quiet_night_was():
    busy = np.arange(0, 100, 4.0)
    assert holes(arrivals(np.r_[busy, busy + 1000])) == [pytest.approx((101, 1000), abs=0.01)]
    assert not holes(arrivals(np.r_[busy, busy + 220]))  # a long red light
    headways_s = np.random.default_rng(0).exponential(np.geomspace(4, 900, 300))
    assert not holes(arrivals(np.cumsum(np.r_[headways_s, headways_s[::-1]])))


def test_batches_and_samples_hold_whole_tracks(road):
    assert [shape for batch in road.batches(1500) for shape in shapes(batch)] == shapes(road)
    assert len(sample := shapes(road.sample(7))) == 7 and set(sample) < set(shapes(road))
