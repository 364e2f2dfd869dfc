"""Verdicts follow their incidents through a re-analysis."""

from dataclasses import replace
from datetime import UTC, datetime

import polars as pl
import pytest

import lanewise
from lanewise.report.false_alarms import false_alarms
from lanewise.store import opened
from lanewise.store.verdicts import confirmed_event_ids, put_note, put_verdict
from tests.web.small_road import scene, tracks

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


def test_they_go_to_no_other_incident_and_return_with_their_own(analyse):
    old = tracks()
    assert not analyse({"a.parquet": replace(old, time=old.time + 3)})["verdict"].count()
    assert not analyse({"a.parquet": replace(old, xy=old.xy - (90, 0))})["verdict"].count()
    assert not analyse({"a.parquet": old}, camera="another")["verdict"].count()
    assert not analyse({"b.parquet": old}, start=MORNING.replace(day=5))["verdict"].count()
    assert analyse({"renamed.parquet": old}, start=MORNING)["verdict"].count() == 2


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
