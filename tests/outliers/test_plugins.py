import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import lanewise
from detectors.core.guarded import installed_rules
from detectors.plugins import METHODS, RULES, discover
from lanewise.plugin import Scores, event_at
from lanewise.testing import check_method, check_rule, sample_traffic

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/lanewise-example"
BROKEN_MODULE = """
from lanewise.plugin import event_at
class Unmade:
    def __init__(self, scene, road): raise OSError("no licence")
    def update(self, points): return []
class Crashing:
    def __init__(self, scene, road): self.road = road
    def update(self, points): return 1 / 0
class Garbled(Crashing):
    def update(self, points): return [event_at(points, 0, self.road, "odd", "dire", 0.0, -1)]
class Failing:
    reads = "gps"
    def fit(self, trips): raise MemoryError("too\\nbig")
    def score(self, trips): ...
"""
BROKEN_POINTS = """
[lanewise.rules]
absent = no_such_module:Rule
unmade = broken_plugin:Unmade
crashing = broken_plugin:Crashing
garbled = broken_plugin:Garbled
wrong_way = broken_plugin:Crashing
[lanewise.methods]
failing = broken_plugin:Failing
shapeless = broken_plugin:Crashing
"""


def built_in(group):
    return [
        pytest.param(plugin.cls, id=plugin.name) for plugin in discover(group) if plugin.package == "lanewise"
    ]


@pytest.fixture
def broken(tmp_path, monkeypatch):
    (tmp_path / "broken_plugin.py").write_text(BROKEN_MODULE)
    (tmp_path / "broken-1.dist-info").mkdir()
    (tmp_path / "broken-1.dist-info/METADATA").write_text("Name: broken\nVersion: 1\n")
    (tmp_path / "broken-1.dist-info/entry_points.txt").write_text(BROKEN_POINTS)
    monkeypatch.syspath_prepend(tmp_path)
    installed_rules.cache_clear()
    yield
    installed_rules.cache_clear()


@pytest.mark.parametrize("rule", built_in(RULES))
def test_built_in_rules_keep_the_contract(rule):
    expected = {"WrongWay": [0], "LaneChange": [1], "Stopped": [2]}.get(rule.__name__, [])
    assert [event.track_id for event in check_rule(rule)] == expected


# Those that need roads are held to it in tests/ttod.
@pytest.mark.parametrize("method", [p for p in built_in(METHODS) if not hasattr(p.values[0], "roads")])
def test_built_in_methods_keep_the_contract(method):
    scores = check_method(method, **({"epochs": 3} if method.__name__ == "Gru" else {}))
    assert scores.outlier.nonzero()[0].tolist() == [296, 297, 298, 299]


@pytest.mark.parametrize("distance", ["dtw", "dtw-hilbert"])
def test_every_distance_keeps_the_contract(distance):
    assert check_method(discover(METHODS, "path-clustering")[0].cls, distance=distance).outlier[296:].all()


@pytest.mark.usefixtures("broken")
def test_broken_rules_are_reported_and_the_rest_go_on(caplog):
    assert {event.kind for event in lanewise.detect(*sample_traffic())} == {
        "wrong_way",
        "lane_change",
        "stopped",
    }
    causes = (
        "no_such_module",
        "lanewise already has that name",
        "no licence",
        "ZeroDivisionError",
        "a severity",
    )
    assert [sum(cause in line for line in caplog.messages) for cause in causes] == [1] * 5


@pytest.mark.usefixtures("broken")
def test_broken_methods_are_reported_and_the_rest_go_on(command, fixes_csv, tmp_path):
    status, printed = command("plugins")
    assert status == 0 and "BROKEN: broken_plugin:Crashing has no reads or fit or score [broken]" in printed
    run = "outliers", fixes_csv, "-o", tmp_path / "s.csv"
    assert (
        command(*run, "--method", "failing")[0]
        == "Error: the method failing from broken failed: MemoryError: too big"
    )
    assert command(*run)[0] == 0


class Longest:
    reads = "gps"

    def fit(self, trips):
        self.limit_ = np.median(trips.lengths) * 1.2
        return self

    def score(self, trips):
        return Scores(trips.lengths, trips.lengths > self.limit_, ["long"] * len(trips))


@pytest.mark.parametrize(
    ("members", "promise"),
    [
        ({"reads": "video"}, "reads"),
        ({"fit": lambda self, trips: None}, "returns self"),
        (
            {"score": lambda self, t: replace(Longest.score(self, t), score=-t.lengths)},
            "scores above an outlier",
        ),
        ({"score": lambda self, t: replace(Longest.score(self, t), score=t.lengths * np.nan)}, "finite"),
        ({"score": lambda self, t: replace(Longest.score(self, t), reason=[""] * len(t))}, "has a reason"),
        ({"score": lambda self, t: Longest.score(self.fit(t), t)}, "scored with it"),
        (
            {"fit": lambda self, t: setattr(self, "tree_", object()) or Longest.fit(self, t)},
            "arrays, numbers or text",
        ),
    ],
)
def test_the_contract_catches_a_faulty_method(members, promise):
    check_method(Longest)
    with pytest.raises(AssertionError, match=promise):
        check_method(type("Faulty", (Longest,), members))


@pytest.mark.parametrize(
    ("update", "promise"),
    [
        (lambda self, points: [event_at(points, 0, self.road, "x", "info", 0.0, -1)], "a frame at a time"),
        (lambda self, points: points.rows["x"].fill(0) or [], "leaves the points alone"),
        (lambda self, points: ["alarm"], "where an Event belongs"),
    ],
)
def test_the_contract_catches_a_faulty_rule(update, promise):
    members = {"__init__": lambda self, scene, road: setattr(self, "road", road), "update": update}
    with pytest.raises(AssertionError, match=promise):
        check_rule(type("Faulty", (), members))


def test_the_example_installs_and_works(tmp_path, fixes_csv):
    def python(*arguments):
        env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path / "site", ROOT)))}
        done = subprocess.run(
            [sys.executable, "-m", *map(str, arguments)], env=env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr

    offline = "--no-index", "--no-deps", "--no-build-isolation"
    python("pip", "install", *offline, "--target", tmp_path / "site", EXAMPLE)
    python("pytest", "-p", "no:cacheprovider", EXAMPLE / "tests")
    python(
        "lanewise",
        "outliers",
        fixes_csv,
        "--method",
        "winding",
        "--set",
        "factor=1.3",
        "-o",
        tmp_path / "s.csv",
    )
    assert pl.read_csv(tmp_path / "s.csv")["outlier"].sum() == 4
    tracks, scene = sample_traffic()
    lanewise.write_tracks(tracks, tmp_path / "tracks.csv")
    lanewise.save_scene(scene, tmp_path / "scene.json")
    python(
        "lanewise",
        "detect",
        tmp_path / "tracks.csv",
        "--scene",
        tmp_path / "scene.json",
        "-o",
        tmp_path / "e.csv",
    )
    assert pl.read_csv(tmp_path / "e.csv").filter(kind="speeding")["track_id"].to_list() == [3]
