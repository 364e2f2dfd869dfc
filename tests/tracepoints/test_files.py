from datetime import UTC, datetime

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracepoints.errors import InputError
from tracepoints.files import TrackFile, write_track_file
from tracepoints.footprint import footprints, ground_points
from tracepoints.readers.track_file import TrackOptions, read_track_file
from tracepoints.tracks import Tracks

ROWS = [["1", "0", "1.5", "2"], ["1", "0.5", "2.5", "2"], ["2", "0.5", "7", "-8.25"]]


@given(
    separator=st.sampled_from(",;\t| "),
    header=st.sampled_from([["track_id", "time", "x", "y"], ["TrackID", "Time(s)", "X", "Y"]]),
    before=st.sampled_from(["", "\ufeff", "Camera 4 export\n\n"]),
    newline=st.sampled_from(["\n", "\r\n", "\n\n"]),
    rows=st.permutations(ROWS),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(
    tmp_path_factory, separator, header, before, newline, rows
):
    text = before + newline.join(separator.join(row) for row in [header, *rows])
    path = tmp_path_factory.mktemp("saved") / "tracks.csv"
    path.write_bytes((text.replace(".", ",") if separator == ";" else text).encode())
    tracks = read_track_file(path).tracks
    assert np.c_[tracks.track_id, tracks.time, tracks.xy].tolist() == np.array(ROWS, float).tolist()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("a,b,c\n1,2,3", "--columns track_id"),
        ("track_id,time,x\n1,0,0", "x and y"),
        ("track_id,time,x,y\n1,0,0,0\n1,1,oops,0", "line 3: x is 'oops'"),
        ("track_id,time,x,y\n1,0,0,0\n1,1,nan,0", "line 3"),
        ("track_id,time,x,y\n1,0,0,0\n1,0,5,5", "two places"),
        ("track_id,time,x,y\n1,0,0,0\n1,40,1,0\n1,80,2,0", "in seconds"),
        ("track_id,time,x,y\n1,46156.375,0,0\n1,46156.37501,1,0", "in seconds"),
        ("1,1,oops,5,9,9,1\n2,1,6,5,9,9,1", "line 1: left"),
        ("track_id,time,x,y\n1,0,1,5,2,5", "more cells"),
        ("track_id,time,x,y\n1,01/02/2026 10:00:00,0,0", "date and time"),
        ("id,time,x,y\n-1,0,5,5\n-1,1,6,5", "detections"),
        ("camera,track_id,time,x,y\na,1,0,0,0\nb,1,0,5,5", "--camera: a, b"),
        ("track_id,time,x,y\n1,0,0,0".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_file_names_its_fault(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_titles_totals_and_trailing_separators_are_not_data(read):
    assert read("Export,,,,,,\n1,7,5,5,9,9,\n2,7,6,5,9,9,", "t.txt").tracks.track_id.tolist() == [
        7,
        7,
    ]
    assert read("id,time,x,y\n7,0,1,1\nTotal,0,1,1").tracks.track_id.tolist() == [7]


def test_wall_clock_times_become_seconds_from_a_start(read):
    file = read("id,timestamp,x,y\n1,2026-05-04T09:00:00+02:00,0,0\n1,2026-05-04T09:00:01.5+02:00,1,0")
    assert (file.start, file.tracks.time.tolist()) == (datetime(2026, 5, 4, 7, tzinfo=UTC), [0, 1.5])


@pytest.mark.parametrize("suffix", [".parquet", ".csv"])
def test_tracks_survive_a_round_trip(tmp_path, suffix):
    boxes = [[0, 1, 2, 3], [4, 5, 6, 7.5]]
    tracks = Tracks.from_columns(["007", "7"], [0.1, 0.2], [[1 / 3, 2], [3, 4]], boxes, ["car", "bus"])
    write_track_file(tmp_path / f"t{suffix}", TrackFile(tracks))
    back = read_track_file(tmp_path / f"t{suffix}").tracks
    for column in ("track_id", "time", "xy", "box", "label"):
        assert getattr(back, column).tolist() == getattr(tracks, column).tolist()


def test_mot_text_has_a_row_for_every_frame_from_one(tmp_path):
    tracks = Tracks.from_columns([5, 5], [0, 0.12], np.zeros((2, 2)), [[10, 10, 4, 4], [16, 10, 4, 4]])
    write_track_file(tmp_path / "t.txt", TrackFile(tracks), np.arange(6) / 25)
    rows = np.loadtxt(tmp_path / "t.txt", delimiter=",")
    assert rows[:, :3].tolist() == [[1, 5, 10], [2, 5, 12], [3, 5, 14], [4, 5, 16]]
    assert read_track_file(tmp_path / "t.txt", TrackOptions(fps=10)).tracks.time.tolist() == [
        0,
        0.1,
        0.2,
        0.3,
    ]


def test_a_newer_format_is_refused(tmp_path):
    table = pl.DataFrame({"track_id": [1], "time": [0], "x": [0], "y": [0]})
    table.write_parquet(tmp_path / "t.parquet", metadata={"lanewise": '{"version": 99}'})
    with pytest.raises(InputError, match="newer"):
        read_track_file(tmp_path / "t.parquet")


def test_a_box_cut_by_the_frame_does_not_bend_its_track():
    whole = np.array([[left, left / 2, 40, 30] for left in range(50, 195, 5)], float)
    cut = np.c_[whole[:, :2], np.minimum(whole[:, 2:], 200 - whole[:, :2])]
    count = len(whole)
    xy = ground_points(
        Tracks.from_columns([1] * count, range(count), footprints(cut), cut, frame_size=(200, 200))
    )
    assert np.ptp(xy[:, 1] - xy[:, 0] / 2) < 0.01
