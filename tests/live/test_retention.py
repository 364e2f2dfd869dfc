from datetime import UTC, datetime

import numpy as np
import pytest

from lanewise.footage import Source
from lanewise.live.config.settings import Retention
from lanewise.live.storage.retention import DAY_S, apply_retention, used_bytes
from lanewise.store import opened
from lanewise.store.cameras import Camera, put_camera, put_sources, sources
from lanewise.store.media import Media, event_media, put_media
from lanewise.store.tracks import add_tracks, stored_tracks
from lanewise.store.verdicts import put_verdict
from tracepoints.tracks import Tracks

START, DAYS = 1_700_000_000, 10


@pytest.fixture
def store(tmp_path):
    """An event a day with a clip of 1 MB. That of day 1 is confirmed, and that of day 2 dismissed."""
    with opened(tmp_path, create=True) as store:
        put_camera(store, Camera("road"))
        for day in range(DAYS):
            at = day * DAY_S + 100
            clock = datetime.fromtimestamp(START + at - 100, UTC)
            put_sources(store, "road", [Source(at - 100, at + 100, shift_s=at - 100, clock=clock)])
            add_tracks(store, "road", Tracks.from_columns([day], [at], [[0, 0]]))
            store.execute("INSERT INTO passages VALUES ('road', ?, ?, 1, 'car', NULL)", (day, at))
            store.execute(
                'INSERT INTO events (event_id, camera, track_id, kind, severity, start, raised, "end", x, y, '
                "sequence, probabilities) VALUES (?1, 'road', 1, 'wrong_way', 'critical', ?2, ?2, ?2, 0, 0, '', '[]')",
                (f"e{day}", at),
            )
            (tmp_path / f"{day}.mp4").touch()
            put_media(store, Media(f"e{day}", "road", at, None, f"{day}.mp4", at - 5, at + 5, 10**6))
        put_verdict(store, "e1", "confirmed")
        put_verdict(store, "e2", "dismissed")
        yield store


def left(store, folder, **limits):
    """The days that still have their event, clip, tracks and counts."""
    apply_retention(store, folder, Retention(**limits), START + DAYS * DAY_S)
    return (
        sorted(int(row[0][1:]) for row in store.execute("SELECT event_id FROM events")),
        sorted(int(path.stem) for path in folder.glob("*.mp4")),
        stored_tracks(store, Camera("road")).ids.tolist(),
        sorted(row[0] for row in store.execute("SELECT track_id FROM passages")),
    )


def test_by_age_all_but_the_confirmed_goes_and_counts_last_longer(store, tmp_path):
    kept = [1, 7, 8, 9]
    assert left(store, tmp_path, days=3, count_days=5) == (kept, kept, kept, [1, 5, 6, 7, 8, 9])
    assert [source.start_s // DAY_S for source in sources(store, "road")] == [1, 5, 6, 7, 8, 9]


def test_by_size_the_oldest_bulk_goes_and_rows_stay(store, tmp_path):
    everything = list(range(DAYS))
    assert left(store, tmp_path, gigabytes=0.0045) == (everything, [1, 7, 8, 9], [1, 7, 8, 9], everything)
    assert used_bytes(store) < 4.5e6


def test_within_the_limits_nothing_goes(store, tmp_path):
    assert np.shape(left(store, tmp_path)) == (4, DAYS)


def test_a_confirmed_event_keeps_the_clip_that_it_had_under_an_earlier_id(store, tmp_path):
    store.execute("UPDATE media SET event_id = 'earlier' WHERE event_id = 'e1'")
    assert left(store, tmp_path, days=0.5)[1] == [1]
    assert event_media(store, "e1").clip == "1.mp4"
