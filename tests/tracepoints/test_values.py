"""Numbers and times as people write them."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracepoints.errors import InputError
from tracepoints.table import read as table_reader
from tracepoints.table.numbers import with_decimal_mark
from tracepoints.trips.read import read_trips

ROME = ZoneInfo("Europe/Rome")
SPRING, AUTUMN = datetime(2024, 3, 31, 1, tzinfo=UTC), datetime(2024, 10, 27, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    ("name", "values", "seconds"),
    [
        ("Time (min)", (1.2, 1.21), (72, 72.6)),
        ("Time (ms)", (300, 340), (0.3, 0.34)),
        ("time [h]", (1, 1.0001), (3600, 3600.36)),
        ("timeUs", (0, 40_000), (0, 0.04)),
        ("timestampms", (10, 20), (0.01, 0.02)),
        ("t_sec", (3, 4), (3, 4)),
        ("Time (frames)", (1, 2), (0, 0.04)),
        ("timestamp", (1_700_000_000_000, 1_700_000_000_040), (1.7e9, 1.7e9 + 0.04)),
        ("timestamp", (17 * 10**17, 17 * 10**17 + 4 * 10**7), (1.7e9, 1.7e9 + 0.04)),
        ("time", ("10:00:00", "10:00:00.5"), (36_000, 36_000.5)),
    ],
)
def test_the_unit_of_time_is_honoured(read, name, values, seconds):
    file = read(f"id,{name},x,y\n1,{values[0]},0,0\n1,{values[1]},1,0")
    assert file.tracks.time.tolist() == pytest.approx(seconds, abs=1e-6)
    assert bool(file.start) == (seconds[0] > 1e9)


@pytest.mark.parametrize("name", ["Time (ticks)", "Time (0.1 s)"])
def test_an_unknown_unit_of_time_is_refused(read, name):
    with pytest.raises(InputError, match="unit of Time"):
        read(f"id,{name},x,y\n1,0,0,0\n1,1,1,0")


@pytest.mark.parametrize(
    ("time", "x", "expected"),
    [
        ("0.5", ("950", "2,408"), [950, 2408]),
        ("0,5", ("950", "2,408"), [950, 2.408]),
        ("0,5", ("950", "2.408"), [950, 2408]),
        ("1", ("950.5", "2,408"), [950.5, 2408]),
        ("1", ("950,5", "2 408,25"), [950.5, 2408.25]),
        ("1", ("1.500", "2.408"), [1.5, 2.408]),
        ("1", ("950", "2,408"), None),
        ("1", ("950", "2.408"), None),
    ],
)
def test_a_thousands_separator_is_read_or_refused(read, time, x, expected):
    text = f"id\ttime\tx\ty\n1\t0\t{x[0]}\t7\n1\t{time}\t{x[1]}\t7"
    if expected:
        assert read(text).tracks.xy[:, 0].tolist() == expected
    else:
        with pytest.raises(InputError, match=r"line 3: x is '2.408'.*thousands"):
            read(text)


@given(st.lists(st.integers(-(10**12), 10**12), min_size=1), st.sampled_from([",.", ".,", " ,", "'."]))
def test_any_grouping_gives_the_number(hundredths, marks):
    texts = [f"{number / 100:,.2f}".translate(str.maketrans(",.", marks)) for number in hundredths]
    assert with_decimal_mark(pl.Series(texts), marks[1]).to_list() == [number / 100 for number in hundredths]


def test_a_row_of_units_under_the_header(read):
    tracks = read("id;time;x;y;speed\n-;[ms];ft;ft;km/h\n1.203;0;1,5;2;3\n1.203;40;2,5;2;3\n7;0;0;0;0").tracks
    assert (tracks.ids.tolist(), tracks.time.tolist(), tracks.units) == ([7, 1203], [0, 0, 0.04], "feet")


def test_chunks_read_like_one_table(read, monkeypatch):
    """Only the last rows say that the day comes first, and that ids are text."""
    rows = [f'b,{n // 5 or "1"},01/02/2024 10:00:{n:02},"{n},5",0,"a\nb"' for n in range(50)]
    text = "\n".join(
        ["camera,id,time,x,y,note", "a,1,01/02/2024 09:00:00,0,0,", *rows, "b,z,13/02/2024 10:00:00,1,1,"]
    )
    whole = read(text, camera="b")
    monkeypatch.setattr(table_reader, "CHUNK_CHARACTERS", 100)
    chunked = read(text, camera="b")
    assert whole.start == chunked.start == datetime(2024, 2, 1, 10) and len(chunked.tracks) == 51
    for column in "track_id", "time", "xy":
        assert getattr(chunked.tracks, column).tolist() == getattr(whole.tracks, column).tolist()
    with pytest.raises(InputError, match="line 41: x"):
        read("id,time,x,y\n" + "".join(f"1,{n},{'?' if n == 39 else n},0\n" for n in range(50)))


def local_rows(change, from_s=-5000, to_s=5000):
    """Overlapping tracks, one of which is under way as the clocks change. x is the true second."""
    seconds = [
        (track, start + step) for track, start in enumerate(range(from_s, to_s, 20)) for step in (0, 14, 28)
    ]
    return [
        (track, f"{(change + timedelta(seconds=s)).astimezone(ROME):%F %T}", s, 0) for track, s in seconds
    ]


def as_text(rows):
    return "id,time,x,y\n" + "\n".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize("change", [SPRING, AUTUMN])
@pytest.mark.parametrize("order", [lambda row: row[0], lambda row: row[2], lambda row: -row[2]])
@pytest.mark.parametrize("span", [(-5000, 5000), (-5000, -1000), (-1000, 1000), (1000, 5000)])
def test_local_times_over_a_change_of_the_clocks(read, change, order, span):
    file = read(as_text(sorted(local_rows(change, *span), key=order)), time_zone="Europe/Rome")
    assert file.start == change + timedelta(seconds=span[0])
    assert (file.tracks.time + span[0] == file.tracks.xy[:, 0]).all()


@pytest.mark.parametrize(
    "rows",
    [
        sorted(local_rows(AUTUMN), key=lambda row: row[1]),
        np.random.default_rng(0).permutation(local_rows(AUTUMN)),
        local_rows(AUTUMN, 100, 1000),
    ],
)
def test_a_repeated_hour_that_order_cannot_settle_is_refused(read, rows):
    with pytest.raises(InputError, match=r"showed 2024-10-27 02:\d\d twice"):
        read(as_text(rows), time_zone="Europe/Rome")


def test_a_skipped_hour_is_refused(read):
    with pytest.raises(InputError, match="02:30, which the clocks of Europe/Rome never showed"):
        read("id,time,x,y\n1,2024-03-31 02:30:00,0,0", time_zone="Europe/Rome")


def test_gps_times_without_seconds_and_over_a_change_of_the_clocks(tmp_path):
    times = [(AUTUMN + timedelta(minutes=n)).astimezone(ROME) for n in range(-70, 70, 5)]
    rows = [f"a,{time:%F %H:%M},{41 + n / 100},12" for n, time in enumerate(times)]
    (tmp_path / "gps.csv").write_text("\n".join(["trip,time,lat,lon", *rows]))
    trips = read_trips(tmp_path / "gps.csv", timezone="Europe/Rome")
    assert trips.time.tolist() == [time.timestamp() for time in times]
    assert not trips.cleaning
    (tmp_path / "gps.csv").write_text("\n".join(["trip,time,lat,lon", *rows[3:6]]))
    assert list(read_trips(tmp_path / "gps.csv", timezone="Europe/Rome").cleaning.values()) == [3]
