"""--from and --to, as people type them."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lanewise
from lanewise.footage import Source
from lanewise.ingest.parts import laid_out
from lanewise.ingest.time_range import TimeRange

HOUR_S = 3600
ROME = ZoneInfo("Europe/Rome")


def chosen(since, until, began="2026-05-04T19:00+02:00", length_s=HOUR_S, zone=None):
    timeline = [Source(0, length_s, clock=began and datetime.fromisoformat(began))]
    return TimeRange(since, until, zone).settled([timeline]).covered(timeline)[0]


@pytest.mark.parametrize(
    "text",
    [
        *(1800, 1800.0, "1800", " 1800,0 ", "1800s", "30m", "30 min", "0.5h", "29m60s", "+30:00", "0:30:00"),
        *("30:00", "7:30pm", "7:30 P.M.", "T19:30", "19h30", "17:30Z", "17:30 UTC", "12:30-05:00"),
        *("2026-05-04T19:30", "2026-5-4 19:30:00.000", "2026-05-04 17:30:00+00", "2026/05/04 19:30"),
        *("20260504T1930", "2026-05-04_19-30-00", "04.05.2026 19.30", "4 May 2026 at 7:30 pm"),
        *("May 4, 2026, 19:30", "04/05/2026 19:30", "5/4/2026 7:30 PM"),
        *(timedelta(minutes=30), time(19, 30), datetime(2026, 5, 4, 17, 30, tzinfo=UTC)),
    ],
)
def test_every_spelling_of_one_moment(text):
    assert chosen(text, None) == (1800, HOUR_S)
    assert chosen(None, text) == (0, 1800)


def test_a_bare_clock_is_whichever_fits_the_footage():
    assert chosen("19:05", "19:10", length_s=900) == (300, 600)
    assert chosen("1:05", "1:10", length_s=900) == (65, 70)
    assert chosen("19:05", "19:10", began=None) == (1145, 1150)
    assert chosen("6pm", None) == (0, HOUR_S)
    assert chosen("18:00", "23:00", length_s=900) == (0, 900)
    assert chosen("2026-05-04 19:05", "19:10") == (300, 600)
    assert chosen(60, "19:10") == (60, 1150)
    assert chosen("0:00:10", "0:00:20", began="2026-05-04T00:00") == (10, 20)


def test_nights_and_whole_days():
    assert chosen("11pm", "1am", length_s=12 * HOUR_S) == (4 * HOUR_S, 6 * HOUR_S)
    assert chosen("2026-05-05", date(2026, 5, 5), length_s=99 * HOUR_S) == (5 * HOUR_S, 29 * HOUR_S)


@pytest.mark.parametrize(
    ("since", "until", "footage", "said"),
    [
        ("19:30", None, {}, r"ambiguous here; write --from 1170s, or --from 2026-05-04T19:30:00"),
        ("8pm", "9pm", {"length_s": 50 * HOUR_S}, "ambiguous.*05-04T20:00.*05-05T20:00"),
        ("05/06/2026", "05/06/2026", {"length_s": 999 * HOUR_S}, "ambiguous.*06-05T00:00.*05-06T00:00"),
        (
            "2026-10-25 2:30",
            None,
            {"began": "2026-10-25T02:00+02:00", "length_s": 7200, "zone": ROME},
            "ambig",
        ),
        ("2h", None, {}, "takes in nothing: the input runs from 0:00 to 1:00:00, which is 2026-05-04T19:00"),
        ("9pm", None, {}, "takes in nothing.*add --time-zone"),
        (None, "6pm", {}, "takes in nothing"),
        ("7:30pm", None, {"began": None}, "no wall clock without --start"),
        ("2026-05-04T19:30Z", None, {"began": "2026-05-04T19:00"}, "add --time-zone"),
        (90, 30, {}, "--from 90 --to 30 does not end after it begins"),
        *(
            (text, None, {}, "is not a time like")
            for text in ("", "soon", -5, "1,500", "nan", "1:75", "13pm")
        ),
    ],
)
def test_what_has_not_one_meaning_gets_a_message(since, until, footage, said):
    with pytest.raises(lanewise.InputError, match=said):
        chosen(since, until, **footage)


@given(st.text("0123456789:-+./ Thmspz", max_size=22))
def test_any_text_is_a_part_of_the_footage_or_a_message(text):
    try:
        start_s, end_s = chosen(text, None)
    except lanewise.InputError:
        return
    assert 0 <= start_s < end_s == HOUR_S


def test_an_archive_with_a_gap_is_cut_by_each_file_s_own_clock():
    timeline = laid_out(
        [Source(0, 600, is_video=True, clock=datetime(2026, 5, 4, hour)) for hour in (7, 8, 9)]
    )
    span = TimeRange("8:05am", "9:01am").settled([timeline])
    assert span.covered(timeline) == [None, (900, 1200), (1200, 1260)]


def test_a_track_file_is_cut_and_keeps_its_seconds(run, road, tmp_path):
    run("learn", road, "-o", "scene.json")
    run("detect", road, "--scene", "scene.json", "-o", "all.csv")
    run("detect", road, "--scene", "scene.json", "-o", "early.csv", "--to", "1m")
    run("analyze", road, "--scene", "scene.json", "-o", "late", "--from", "1:05", "--to", "90")
    everything, early, late = (
        pl.read_csv(tmp_path / name) for name in ("all.csv", "early.csv", "late/events.csv")
    )
    assert late.columns == everything.columns
    assert "wrong_way" not in early["kind"]
    assert late.filter(kind="wrong_way")["raised"].equals(everything.filter(kind="wrong_way")["raised"])
    assert pl.read_parquet(tmp_path / "late/tracks.parquet")["time"].is_between(65, 90).all()
    assert pl.read_csv(tmp_path / "late/counts.csv")["watched_s"][0] == 25
