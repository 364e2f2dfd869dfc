import numpy as np
import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from vision.tracking.detection_tracker import track_detections


def convoy(seed):
    """Six cars at 10 Hz in opposite lanes, with jitter and some boxes missed. The last column is the car."""
    random, time = np.random.default_rng(seed), np.arange(60) / 10
    cars = [
        np.c_[
            time + car,
            300 + (-1) ** car * (100 * time - 300),
            [[100 + 60 * (car % 2), 40, 30, car]] * len(time),
        ]
        for car in range(6)
    ]
    rows = random.permutation(np.vstack(cars).round(1))
    rows[:, 1:5] += random.normal(0, 1, (len(rows), 4))
    return rows[random.random(len(rows)) > 0.1]


@given(st.integers(0, 1000))
def test_each_car_gets_one_track_whatever_the_order_of_rows(seed):
    rows = convoy(seed)
    tracks = track_detections(rows[:, 0], rows[:, 1:5], label=rows[:, 5].astype(int).astype(str))
    assert sorted(tracks.classes) == list("012345")
    assert len(tracks) >= len(rows) - 6
    assert round(tracks.frame_s, 3) == 0.1


def test_stray_and_doubled_boxes_make_no_track():
    rows = convoy(0)
    doubled = np.r_[rows, rows + np.array([0, 2, 1, 0, 0, 0]), [[1, 500, 400, 30, 30, 0]]]
    score = np.r_[np.full(len(rows), 0.9), np.full(len(rows) + 1, 0.4)]
    assert len(track_detections(doubled[:, 0], doubled[:, 1:5], score).ids) == 6


def test_no_detections_are_no_tracks():
    assert not len(track_detections(np.zeros(0), np.zeros((0, 4)), np.zeros(0), np.zeros(0, object)))


def test_real_motorway_tracks_run_the_length_of_the_road(shared):
    table = pl.read_parquet(shared / "data/motorway/K211-normal.parquet")
    boxes = table.select("left", "top", "width", "height").to_numpy()
    tracks = track_detections(table["time"].to_numpy(), boxes, table["score"].to_numpy())
    spans = np.array([np.ptp(track.xy[:, 1]) for track in tracks.each()])
    assert len(tracks) > 0.97 * len(table)
    assert (spans > 300).mean() > 0.8
