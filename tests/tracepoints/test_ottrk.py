import bz2
import json

import pytest

from lanewise import InputError, read_tracks


def test_boxes_classes_and_seconds(tmp_path):
    box = {"track-id": 4, "class": "truck", "y": 100, "w": 40, "h": 20}
    rows = [box | {"x": 100 + 10 * i, "occurrence": 1577836800 + i / 2} for i in (1, 2)]
    video = {"width": 800, "height": 600, "recorded_start_date": 1577836800}
    text = json.dumps({"metadata": {"video": video}, "data": {"detections": rows}})
    (tmp_path / "a.ottrk").write_bytes(bz2.compress(text.encode()))
    tracks = read_tracks(tmp_path / "a.ottrk")
    assert (tracks.ids.tolist(), tracks.classes.tolist(), tracks.time.tolist()) == ([4], ["truck"], [0.5, 1])
    assert (tracks.box[0].tolist(), tracks.frame_size) == ([110, 100, 40, 20], (800, 600))


@pytest.mark.parametrize(("content", "cause"), [(b"{}", "bzip2"), (bz2.compress(b"{}"), "metadata")])
def test_other_files_are_refused(tmp_path, content, cause):
    (tmp_path / "a.ottrk").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_tracks(tmp_path / "a.ottrk")


@pytest.mark.parametrize(("name", "count", "boxes"), [("cyclist", 7, 309), ("truck", 14, 450)])
def test_real_files(shared, name, count, boxes):
    tracks = read_tracks(shared / f"data/tracks/otc-cars-{name}.ottrk")
    assert (len(tracks.ids), len(tracks)) == (count, boxes)
    assert 2.5 < tracks.time.max() <= 3


@pytest.mark.parametrize(("version", "left"), [("0.9", 80), ("1.0", 80), ("1.1", 100), ("1.10", 100)])
def test_old_files_give_centres_and_cyclists_are_no_motor_vehicles(tmp_path, version, left):
    classes = ["bicyclist_with_trailer", "cargo_bike_driver", "scooter_driver", "motorcyclist"]
    box = {"x": 100, "y": 100, "w": 40, "h": 20, "occurrence": "2020-01-01 00:00:00.500000"}
    rows = [box | {"track-id": number, "class": name} for number, name in enumerate(classes)]
    metadata = {"otdet_version": version, "video": {"width": 800, "height": 600}}
    text = json.dumps({"metadata": metadata, "data": {"detections": rows}})
    (tmp_path / "a.ottrk").write_bytes(bz2.compress(text.encode()))
    tracks = read_tracks(tmp_path / "a.ottrk")
    assert tracks.box[0].tolist() == [left, 50 + left / 2, 40, 20]
    assert tracks.on_foot.tolist() == [True, True, True, False]
