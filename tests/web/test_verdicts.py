"""Verdicts follow their incidents through a re-analysis."""

import shutil
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import polars as pl
import pytest

import lanewise
from lanewise.export.run_folder import store_results
from lanewise.footage import Footage, Source
from lanewise.report.false_alarms import false_alarms
from lanewise.store import opened
from lanewise.store.verdicts import confirmed_event_ids, put_note, put_verdict, unmatched_verdicts
from tests.web.small_road import make_run, scene, tracks, video_source

MORNING = datetime(2030, 5, 4, 7, 30, tzinfo=UTC)


@pytest.fixture
def analyse(tmp_path):
    """Analyses files given as {name: tracks}, and returns events.csv in time order."""

    def again(files, **options):
        for name, table in files.items():
            lanewise.write_tracks(table, tmp_path / name)
        options = {"scene": scene(), "camera": "road", "overwrite": True} | options
        lanewise.analyze([tmp_path / name for name in files], tmp_path / "run", **options)
        return pl.read_csv(tmp_path / "run" / "events.csv").sort("start")

    first, wrong_way, _ = again({"a.parquet": tracks()}, start=MORNING)["event_id"]
    with opened(tmp_path / "run") as store:
        put_verdict(store, first, "dismissed")
        put_verdict(store, wrong_way, "confirmed")
        put_note(store, wrong_way, '=HYPERLINK("x")')
    return again


def test_they_survive_new_track_ids_and_a_slightly_different_tracker(analyse, tmp_path):
    old = tracks()
    # The two lane changers swap ids.
    new = lanewise.Tracks.from_columns(
        21 - old.track_id, old.time + 0.3, old.xy + 2, frame_size=old.frame_size
    )
    events = analyse({"a.parquet": new})
    assert events["verdict"].to_list() == ["dismissed", "confirmed", None]
    assert events["note"][1] == '\'=HYPERLINK("x")'
    with opened(tmp_path / "run") as store:
        assert confirmed_event_ids(store) == {events["event_id"][1]}


def test_they_move_with_their_file_when_another_is_put_before_it(analyse):
    events = analyse({"earlier.parquet": tracks(100), "a.parquet": tracks()})
    assert events["verdict"].to_list() == [None, None, None, "dismissed", "confirmed", None]


def test_they_go_to_no_other_incident_and_return_with_their_own(analyse, tmp_path):
    old = tracks()
    assert not analyse({"a.parquet": replace(old, time=old.time + 3)})["verdict"].count()
    assert not analyse({"a.parquet": replace(old, xy=old.xy - (90, 0))})["verdict"].count()
    assert not analyse({"a.parquet": replace(old, time=old.time + 1)})["verdict"].count()  # the next car
    assert not analyse({"b.parquet": tracks(50)}, start=MORNING.replace(day=5))["verdict"].count()
    assert "Verdicts that find no event" in (tmp_path / "run" / "report.html").read_text()
    assert analyse({"retracked.parquet": tracks(50)}, start=MORNING)["verdict"].count() == 2
    assert analyse({"renamed.parquet": tracks(50)}, camera="another")["verdict"].count() == 2


def verdicts_of(folder):
    with opened(folder) as store:
        query = (
            "SELECT e.camera, e.kind, verdict FROM verdicts JOIN events e USING (event_id) ORDER BY e.start"
        )
        return list(map(tuple, store.execute(query))), len(unmatched_verdicts(store))


def test_they_follow_a_renamed_video_to_its_place_among_other_cameras(tmp_path, mp4, avi):
    run = make_run(tmp_path / "run", [video_source(mp4)])
    with opened(run) as store:
        put_verdict(
            store, store.execute("SELECT event_id FROM events ORDER BY start").fetchone()[0], "dismissed"
        )
    renamed = video_source(shutil.copy(mp4, tmp_path / "renamed.mp4"))
    results = [
        lanewise.Result.of(Footage("other", tracks(), [video_source(avi)]), scene()),
        lanewise.Result.of(
            Footage("folder", replace(tracks(), time=tracks().time + 100), [renamed.later(100)]), scene()
        ),
    ]
    store_results(run, results, ["other", "folder"], 900)
    assert verdicts_of(run) == ([("folder", "lane_change", "dismissed")], 0)


def test_those_of_version_1_outlast_a_new_name_for_the_camera_and_the_file(version1, mp4, tmp_path):
    make_run(version1, [video_source(shutil.copy(mp4, tmp_path / "new.mp4"))], names=["new"], first_id=40)
    assert verdicts_of(version1) == (
        [("new", "lane_change", "dismissed"), ("new", "wrong_way", "confirmed")],
        0,
    )


def test_a_long_event_s_verdict_does_not_move_to_the_vehicle_that_stood_beside_it(tmp_path):
    def analyse_standing(track_id, raised):
        time = np.arange(0, 200.0)
        both = [
            lanewise.Tracks.from_columns([n] * 200, time, [(100, y)] * 200) for n, y in ((1, 60), (2, 80))
        ]
        footage = Footage("road", lanewise.Tracks.concatenate(both), [Source(0, 200)])
        event = lanewise.Event(
            "stopped", "violation", track_id, raised - 10, raised, 190, 100, 40 + 20 * track_id
        )
        store_results(tmp_path, [replace(lanewise.Result.of(footage, scene()), events=[event])], [""], 900)

    analyse_standing(1, 20)
    with opened(tmp_path) as store:
        put_verdict(store, store.execute("SELECT event_id FROM events").fetchone()[0], "dismissed")
    analyse_standing(2, 60)
    assert verdicts_of(tmp_path) == ([], 1)
    analyse_standing(1, 60)
    assert verdicts_of(tmp_path) == ([("road", "stopped", "dismissed")], 0)


def test_the_false_share_counts_only_what_was_reviewed():
    tallies = [
        {"camera": "a", "kind": "u_turn", "open": 50, "confirmed": 6, "dismissed": 2},
        {"camera": "a", "kind": "u_turn", "open": 0, "confirmed": 2, "dismissed": 0},
        {"camera": "b", "kind": "u_turn", "open": 3, "confirmed": 0, "dismissed": 0},
    ]
    rows = false_alarms(tallies)
    assert [(row.camera, row.open, row.share) for row in rows] == [
        (None, 53, 0.2),
        ("a", 50, 0.2),
        ("b", 3, None),
    ]
    assert rows[1].interval == pytest.approx((0.0567, 0.5098), abs=1e-3)
