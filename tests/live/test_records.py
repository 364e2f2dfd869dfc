"""A live run folder: sums of its counts, its exports, and judging its tracks again."""

from datetime import datetime, timedelta, timezone

import numpy as np
import polars as pl
import pytest

from detectors.core.engine import Engine
from detectors.wrong_way import WrongWay
from lanewise.export.files import NEWEST_ONLY, export_run, export_table
from lanewise.footage import Footage, Source
from lanewise.report.counts import counts_of
from lanewise.results import Result
from lanewise.run.camera_record import camera_records
from lanewise.run.rejudge import merge_findings, rejudge
from lanewise.scenes.file import save_scene
from lanewise.store import opened
from lanewise.store.cameras import Camera, put_camera, put_sources
from lanewise.store.findings import put_events, put_passages, stored_passages
from lanewise.store.passage_sums import DAY_S, keep_sums, speed_counts, summed_passages
from lanewise.store.tracks import add_tracks
from lanewise.tables.events import event_table
from lanewise.testing import sample_traffic
from patterns.edit import flipped


def stock(folder, *names):
    """Cameras that have each seen the sample traffic, and alerted on it."""
    tracks, scene = sample_traffic()
    with opened(folder, create=True) as store:
        for name in names:
            result = Result.of(Footage.of_tracks(tracks, name), scene)
            put_camera(store, Camera(name, name))
            put_sources(store, name, result.footage.sources)
            add_tracks(store, name, tracks)
            put_events(store, event_table(result.events, result.footage, scene))
            put_passages(store, name, result.passages)
            save_scene(scene, folder / name / "scene.json")
    return result


def test_a_rule_that_fails_once_is_restarted_and_misses_nothing():
    class Flaky(WrongWay):
        failures = iter([False, True])

        def update(self, points):
            if next(self.failures, False):
                raise KeyError(7)
            return super().update(points)

    tracks, scene = sample_traffic()
    engine, early = Engine(scene, {"wrong_way": Flaky}), tracks.time <= tracks.time.min()
    events = engine.update(tracks[early]) + engine.update(tracks[~early])
    assert [event.kind for event in events] == ["wrong_way"]
    (problem,) = engine.problems
    assert "wrong_way failed and was restarted" in problem and "KeyError" in problem


@pytest.mark.parametrize("bin_s", [60, 420, 900, 3600])
def test_sums_put_each_vehicle_in_its_own_bin_and_follow_changes(bin_s, tmp_path):
    chance, camera = np.random.default_rng(bin_s), Camera("road", bin_s=bin_s)
    first = datetime(2026, 3, 1, 7, 3, 21, 500, timezone(timedelta(minutes=345)))
    starts_s, errors_s = np.array([0, 0.7, 1.9]) * DAY_S, [0, 41.5, -17.25]
    watched = [
        Source(
            start_s,
            start_s + 0.6 * DAY_S,
            shift_s=start_s,
            clock=first + timedelta(seconds=start_s + error_s),
        )
        for start_s, error_s in zip(starts_s, errors_s, strict=True)
    ]
    columns = {
        "track_id": np.arange(3000),
        "time": chance.choice(starts_s, 3000) + chance.uniform(0, 0.6 * DAY_S, 3000),
        "pattern": chance.integers(1, 3, 3000),
        "class": chance.choice(["car", "bus"], 3000),
        "speed_kmh": pl.Series(chance.choice([np.nan, 30, 50.5], 3000), nan_to_null=True),
    }

    def binned(rows):
        shifts_s = np.take(errors_s, np.searchsorted(starts_s, rows["time"], "right") - 1) + first.timestamp()
        sums = pl.sum("count"), (pl.col("speed_kmh") * pl.col("measured")).sum().round(3)
        keys = "bin", "pattern", "class"
        return (
            rows.with_columns(bin=(rows["time"] + shifts_s) // bin_s)
            .group_by(keys)
            .agg(sums)
            .sort(keys)
            .rows()
        )

    with opened(tmp_path, create=True) as store:
        put_camera(store, camera)
        put_sources(store, "road", watched)
        for part in pl.DataFrame(columns).iter_slices(2000):
            put_passages(store, "road", part)
            for since_s in -np.inf, 0.3 * DAY_S, -np.inf:
                each = stored_passages(store, "road", since_s).with_columns(count=1, measured=1)
                assert binned(summed_passages(store, camera, bin_s, since_s)) == binned(each)
                speeds = each.drop_nulls().group_by("pattern", "speed_kmh").len().rows()
                assert speed_counts(store, camera, since_s).rows() == sorted(speeds)
                keep_sums(store, camera)
            assert store.execute("SELECT COUNT(*) FROM passage_sums").fetchone()[0] == 2


def test_the_report_s_speeds_are_those_of_the_vehicles_and_no_export_reads_them_one_by_one(tmp_path):
    result = stock(tmp_path, "a")
    pattern, others = result.scene.patterns[0].id, result.passages
    speeds = np.random.default_rng(0).normal(80, 9, 500).round()
    rows = {"track_id": np.arange(500), "time": np.arange(500) * 400.0, "pattern": pattern, "class": "car"}
    with opened(tmp_path) as store:
        put_sources(store, "a", [Source(0, 3 * DAY_S)])
        put_passages(store, "a", pl.DataFrame(rows | {"speed_kmh": speeds}))
        keep_sums(store, Camera("a"))
        store.set_trace_callback((statements := []).append)
        lane = counts_of(camera_records(store, tmp_path)["a"]).lanes[0]
        assert export_table(store, tmp_path, "counts.csv")["count"].sum() == len(rows["time"]) + len(others)
    assert (lane.mean_kmh, lane.p85_kmh) == (speeds.mean().round(1), np.quantile(speeds, 0.85).round(1))
    read = [each for each in statements if "FROM passages" in each and "SELECT MIN(time) FROM" not in each]
    assert len(read) == 3 and all("GROUP BY" in each and f"time >= {2 * DAY_S}" in each for each in read)


def test_a_broken_scene_stops_no_camera_s_exports(tmp_path, caplog):
    result = stock(tmp_path, "a", "b")
    (tmp_path / "a" / "scene.json").write_text("{")
    for known, turning in ({}, {"b"}), ({"a": result.scene}, {"a", "b"}):
        export_run(tmp_path, scenes=known)
        counted = pl.read_csv(tmp_path / "counts.csv").group_by("camera").agg(pl.sum("count"))
        assert dict(counted.rows()) == dict.fromkeys("ab", len(result.passages))
        assert len(pl.read_csv(tmp_path / "events.csv")) == 2 * len(result.events)
        assert set(pl.read_csv(tmp_path / "turning.csv")["camera"]) == turning
    assert "a is exported with no scene" in caplog.text and (tmp_path / "report.html").exists()


def test_a_bounded_export_holds_the_newest_tracks_and_says_so(tmp_path):
    tracks = stock(tmp_path, "a").tracks
    with opened(tmp_path) as store:
        add_tracks(store, "a", type(tracks).from_columns([999], [1e4], [[0, 0]]))
        (size,) = store.execute("SELECT LENGTH(parquet) FROM tracks WHERE last_s = 1e4").fetchone()
    for most_bytes, rows in (size, 1), (np.inf, len(tracks) + 1):
        export_run(tmp_path, track_bytes=most_bytes)
        assert len(pl.read_parquet(tmp_path / "tracks.parquet")) == rows
        assert (NEWEST_ONLY in str(pl.read_parquet_metadata(tmp_path / "tracks.parquet"))) == (rows == 1)


def test_judging_again_recounts_and_keeps_what_was_alerted(tmp_path):
    first = stock(tmp_path, "a")
    turned = flipped(first.scene, first.scene.patterns[0].id)
    wanted = Result.of(first.footage, turned)
    with opened(tmp_path) as store:

        def ids_after(scene):
            merge_findings(store, rejudge(store, Camera("a"), scene))
            return sorted(row[0] for row in store.execute("SELECT event_id FROM events"))

        alerted = ids_after(first.scene)
        assert [event_id[0] for event_id in alerted] == ["e"] * len(first.events)
        more = ids_after(turned)
        assert set(alerted) < set(more) and ids_after(turned) == more
        assert stored_passages(store, "a")["pattern"].to_list() == wanted.passages["pattern"].to_list()
        assert not wanted.passages.equals(first.passages)
        assert ids_after(first.scene) == alerted
