"""Data frames, other libraries' detections and rules of one's own."""

import inspect
from types import SimpleNamespace

import cv2
import numpy as np
import pandas as pd
import polars as pl
import pytest

import lanewise
from lanewise import plugin
from lanewise.footage import Footage
from testbed import traffic
from vision import privacy  # noqa: F401  (it must precede Ultralytics)


@pytest.fixture(scope="module")
def tracks():
    return traffic.joined(
        traffic.motorway(10), traffic.drive(900, traffic.lane(0, backwards=True), start_s=20)
    )


@pytest.fixture(scope="module")
def scene(tracks):
    return lanewise.learn(tracks, units="metres")


@pytest.mark.parametrize(
    ("convert", "kind"), [(lanewise.to_polars, pl.DataFrame), (lanewise.to_pandas, pd.DataFrame)]
)
def test_data_frames_go_in_and_come_out(tracks, scene, convert, kind):
    frame = convert(tracks)
    assert isinstance(frame, kind) and lanewise.learn(frame, units="metres") == scene
    events, vehicles = convert(lanewise.detect(frame, scene)), convert(lanewise.count(frame, scene))
    assert (list(events["kind"]), list(events["track_id"])) == (["wrong_way"], [900])
    assert vehicles["speed_kmh"].median() == pytest.approx(90, abs=1)
    patterns = convert(scene)
    assert list(patterns["name"]) == [pattern.name for pattern in scene.patterns]
    assert np.array(list(patterns["centre"][0])).tolist() == scene.patterns[0].line.tolist()
    assert list(convert([]).columns) == list(events.columns)


def test_a_pandas_frame_may_have_zones_categories_and_an_index():
    time = pd.to_datetime(["2024-07-01 10:00:00", "2024-07-01 10:00:01"]).tz_localize("Europe/Rome")
    frame = pd.DataFrame(
        {"id": ["a", "a"], "time": time, "x": [0, 9], "y": 0, "class": pd.Categorical(["Bus", None])}
    )
    tracks = lanewise.read_tracks(frame.set_index(["id", "time"]))
    assert (tracks.ids.tolist(), tracks.time.tolist(), tracks.label.tolist()) == (
        ["a"],
        [0, 1],
        ["bus", "vehicle"],
    )


def test_progress_is_told_and_changes_no_result(tracks, scene):
    footage, shares = Footage.of_tracks(tracks), []
    assert lanewise.Result.of(footage, scene, shares.append).events == lanewise.detect(tracks, scene)
    assert len(shares) >= 10 and shares == sorted(shares) and shares[-1] == 1


def test_a_scene_shows_itself(scene):
    assert cv2.imdecode(np.frombuffer(scene._repr_png_(), np.uint8), cv2.IMREAD_COLOR).shape[1] == 1280


def test_a_rule_is_passed_as_a_class_and_sees_kmh(tracks, scene, tmp_path):
    class Slow:
        def __init__(self, scene, road):
            self.incidents = plugin.Incidents(road, "slow", "violation")

        def update(self, points):
            slow = (np.abs(points.rows["speed_kmh"] - 54) < 5) & (points.rows["seen_s"] > 2)
            return self.incidents.update(
                points, np.where(slow, points.rows["time"], np.nan), points.rows["nearest"]
            )

    lanewise.write_tracks(tracks, tmp_path / "t.parquet")
    (result,) = lanewise.analyze(tmp_path / "t.parquet", tmp_path / "out", scene=scene, rules=[Slow])
    for events in lanewise.detect(tracks, scene, rules=[Slow]), result.events:
        assert {(event.kind, event.track_id) for event in events} == {("wrong_way", 900), ("slow", 900)}
    with pytest.raises(lanewise.InputError, match="update method"):
        lanewise.detect(tracks, scene, rules=[print])


CORNERS = np.array([[100 + 8 * step, 200, 160 + 8 * step, 240] for step in range(60)], float)


def supervision(corners, ids):
    """With the fields of a supervision.Detections."""
    scores, names = np.full(len(corners), 0.9), {"class_name": np.array(["truck"] * len(corners))}
    return SimpleNamespace(xyxy=corners, confidence=scores, class_id=scores * 0, tracker_id=ids, data=names)


def ultralytics(corners, ids):
    from ultralytics.engine.results import Results

    boxes = np.column_stack([corners, *[ids] * (ids is not None), np.tile([0.9, 0], (len(corners), 1))])
    return Results(np.zeros((480, 800, 3), np.uint8), "", {0: "truck"}, boxes=boxes)


@pytest.mark.parametrize("library", [supervision, ultralytics])
@pytest.mark.parametrize("ids", [None, np.array([7])])
def test_other_libraries_detections_go_in_directly(library, ids):
    frames = [library(CORNERS[:0], None), *(library(corners[None], ids) for corners in CORNERS)]
    tracks = lanewise.read_tracks(iter(frames), fps=10)
    assert (tracks.ids.tolist(), tracks.classes.tolist()) == ([1 if ids is None else 7], ["truck"])
    assert (tracks.time[0], tracks.box[0].tolist(), len(tracks)) == (0.1, [100, 200, 60, 40], 60)
    with pytest.warns(UserWarning, match="25 a second are assumed"):
        assert len(lanewise.count(frames, lanewise.Scene())) == 1


@pytest.mark.parametrize(
    ("box_format", "boxes"), [("xyxy", CORNERS), ("cxcywh", CORNERS * (1, 1, 0, 0) + (30, 20, 60, 40))]
)
def test_the_caller_names_the_box_format(box_format, boxes):
    columns = [1] * 60, np.arange(60), CORNERS[:, :2] + (30, 20), boxes
    assert lanewise.Tracks.from_columns(*columns, box_format=box_format).box[0].tolist() == [100, 200, 60, 40]
    with pytest.raises(ValueError, match=f"look like {box_format}"):
        lanewise.Tracks.from_columns(*columns)


def test_every_public_name_has_a_docstring_of_its_own():
    names = [(module, name) for module in (lanewise, plugin) for name in module.__all__]
    found = {
        name: one
        for module, name in names
        if inspect.isclass(one := getattr(module, name)) or inspect.isfunction(one)
    }
    assert [
        name for name, one in found.items() if not one.__doc__ or one.__doc__.startswith(f"{name}(")
    ] == []
