import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest

import lanewise
from testbed import traffic

EVENT_COLUMNS = (
    "event_id,camera,track_id,kind,severity,start,raised,end,start_utc,x,y,from_pattern,to_pattern"
)


def test_help_imports_no_heavy_library():
    code = "import sys, lanewise.cli; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"numpy", "polars", "numba", "torch", "cv2", "pydantic"}


def test_learn_then_detect_equals_analyze(run, road):
    run("learn", road, "-o", "scene.json", "--assignments", "lanes.csv", "--picture", "scene.png")
    assert "1 event: 1 wrong_way" in run("detect", road, "--scene", "scene.json", "-o", "events.csv")
    run("analyze", road, "-o", "out")
    assert Path("events.csv").read_text().startswith(EVENT_COLUMNS)
    events = pl.read_csv("events.csv")
    assert pl.read_csv("out/events.csv").select(events.columns).equals(events)
    assert Path("scene.json").read_text() == Path("out/scene.json").read_text()
    assignments = dict(pl.read_csv("lanes.csv").iter_rows())
    assert (len(assignments), assignments[900], len(set(assignments.values()))) == (101, -1, 5)


def test_counts_follow_the_wall_clock_and_fill_in_zeros(run, road):
    run("analyze", road, "-o", "out", "--start", "2026-05-04T07:59:30+02:00", "--bin-minutes", 1)
    counts = pl.read_csv("out/counts.csv")
    assert counts.columns[:5] == ["camera", "bin_start", "pattern", "class", "count"]
    assert counts["bin_start"].unique(maintain_order=True).to_list() == [
        f"2026-05-04T{minute}:00+02:00" for minute in ("07:59", "08:00", "08:01")
    ]
    assert (len(counts), counts["count"].sum(), counts["count"].min()) == (15, 101, 0)
    assert pl.read_csv("out/events.csv")["start_utc"][0].startswith("2026-05-04T06:00:40.")
    assert pl.read_csv("out/turning.csv")["count"].to_list() == [50, 50]


def test_an_earlier_run_is_never_overwritten_unasked(run, road):
    run("analyze", road, "-o", "out")
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    for again in (["analyze", road, "-o", "out"], ["learn", road, "-o", "out/scene.json"]):
        with pytest.raises(SystemExit, match="--overwrite"):
            run(*again)
    with pytest.raises(SystemExit, match="does not exist"):
        run("analyze", "missing.mp4", "-o", "out", "--overwrite")
    assert before == {path: path.read_bytes() for path in before}
    run("analyze", "out/tracks.parquet", "-o", "out", "--overwrite", "--scene", "out/scene.json")
    assert len(pl.read_csv("out/events.csv")) == 1


def test_each_track_file_is_a_camera_and_a_bad_one_is_left_out(run, road):
    lanewise.write_tracks(traffic.junction(12), "=cross.parquet")
    Path("bad.csv").write_text("nothing useful")
    assert "Left out: bad.csv lacks" in run("analyze", road, "=cross.parquet", "bad.csv", "-o", "out")
    assert {path.parent.name for path in Path("out").glob("*/scene.json")} == {"road", "cross"}
    assert set(pl.read_csv("out/counts.csv")["camera"]) == {"road", "'=cross"}
    assert "3 patterns" in run("learn", "out/tracks.parquet", "--camera", "=cross", "-o", "scene.json")


def test_files_of_one_camera_are_laid_end_to_end(run, road):
    Path("later.csv").write_bytes(road.read_bytes())
    run("analyze", road, "later.csv", "--camera", "A1", "-o", "out")
    events = pl.read_csv("out/events.csv")
    assert events.select("track_id", "source").rows() == [
        ("road:900", "road.csv"),
        ("later:900", "later.csv"),
    ]
    assert events["source_start"][0] == pytest.approx(events["source_start"][1], abs=0.01)


def test_tracks_from_another_view_are_refused(run, road):
    run("learn", road, "-o", "scene.json")
    elsewhere = traffic.junction(12)
    lanewise.write_tracks(replace(elsewhere, xy=elsewhere.xy[:, ::-1] * 3), "other.csv")
    with pytest.raises(SystemExit, match="different view"):
        run("detect", "other.csv", "--scene", "scene.json", "-o", "events.csv")


def test_a_scene_applies_at_another_resolution(road):
    small = replace(lanewise.read_tracks(road), frame_size=(200, 100))
    large = replace(small, xy=small.xy * (4, 3), frame_size=(800, 300))
    assert [event.track_id for event in lanewise.detect(large, lanewise.learn(small))] == [900]


def test_edits_change_the_events_and_calibration_gives_speeds(run, road):
    run("learn", road, "-o", "scene.json", "--y-up")
    corners = [f"--ground-point={x},{y}={x},{y}" for x in (0, 200) for y in (0, 20)]
    printed = run("edit", "scene.json", "--flip", 3, "--rename", "2==A1 slow", "--delete", 1, *corners)
    assert "=A1 slow" in printed
    assert "westbound lane 1" not in printed
    assert "westbound lane 2" in printed
    run("edit", "scene.json", "--zone", "ignore=-9,16 300,16 300,30 -9,30")
    run("detect", road, "--scene", "scene.json", "-o", "events.csv")
    events = pl.read_csv("events.csv").filter(kind="wrong_way")
    assert len(events) == 26
    assert events.filter(track_id=900).select("from_name", "speed_kmh").row(0) == (
        "'=A1 slow",
        pytest.approx(54, abs=3),
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda scene: scene.update(version=3), "upgrade"),
        (lambda scene: scene.update(zone=[]), "zone: Extra"),
        (lambda scene: scene["patterns"][1].update(centre=[[0, 0]]), r"patterns\[1\].centre"),
        (lambda scene: scene["patterns"][1].update(id=1), "two patterns have the id 1"),
        (lambda scene: scene.update(picture="?"), "picture"),
        (lambda scene: scene.clear(), "no scene"),
    ],
)
def test_a_bad_scene_names_its_fault(road, tmp_path, change, cause):
    fields = lanewise.learn(road).model_dump(mode="json")
    change(fields)
    (tmp_path / "scene.json").write_text(json.dumps(fields))
    with pytest.raises(lanewise.InputError, match=cause):
        lanewise.load_scene(tmp_path / "scene.json")


def test_a_file_with_no_tracks_gives_an_empty_run_that_says_why(run):
    Path("none.csv").write_text("track_id,time,x,y\n")
    assert "Too little traffic" in run("analyze", "none.csv", "-o", "out")
    assert pl.read_csv("out/events.csv").is_empty()
    assert pl.read_parquet("out/tracks.parquet").is_empty()


def test_overwriting_keeps_a_corrected_scene_and_never_an_input(run, road):
    run("analyze", road, "-o", "out")
    run("edit", "out/scene.json", "--rename", "1=Bus lane", "--flip", 3, "--flip", 4)
    run("analyze", road, "-o", "out", "--overwrite")
    run("edit", "out/scene.json", "--restore", 2)
    names = [pattern.name for pattern in lanewise.load_scene("out/scene.json").patterns]
    assert names[0] == "Bus lane"
    assert not [name for name in names if "west" in name]
    with pytest.raises(SystemExit, match="named twice"):
        run("detect", road, "--scene", "out/scene.json", "-o", road, "--overwrite")
