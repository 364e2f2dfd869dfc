"""Run folders of earlier versions open whole. version1/ was written by Lanewise 0.2, from the small road."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import polars as pl
import pytest

from lanewise import InputError
from lanewise.store import STORE, migrations, opened


def raw(folder, query):
    with closing(sqlite3.connect(folder / STORE)) as store:
        return store.execute(query).fetchall()


def test_an_upgraded_store_has_the_tables_of_a_new_one(version1, run):
    def open_it(_):
        with opened(version1) as store:
            return migrations.version_of(store)

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(open_it, range(4))) == {migrations.FORMAT_VERSION}
    query = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert raw(version1, query) == raw(run, query)


def test_version_1_keeps_its_verdicts_and_notes_and_has_no_confidence(version1, serve):
    table = pl.read_csv(serve(version1).get("api/exports/events.csv").content).sort("start")
    assert table.select("verdict", "note", "confidence").rows() == [
        ("dismissed", None, None),
        ("confirmed", "Police told", None),
        (None, None, None),
    ]


def test_a_new_run_has_a_confidence_for_each_event(api):
    exported = pl.read_csv(api.get("api/exports/events.csv").content).sort("start")["confidence"]
    told = [event["confidence"] for event in api.get("api/events?order=oldest").json()["events"]]
    assert exported.to_list() == pytest.approx(told, abs=1e-3)
    assert all(0 < confidence <= 1 for confidence in told)


def test_an_upgrade_that_fails_changes_nothing(version1, tmp_path, monkeypatch):
    monkeypatch.setattr(migrations, "SCHEMA", shutil.copytree(migrations.SCHEMA, tmp_path / "schema"))
    (tmp_path / "schema" / "2" / "zz.sql").write_text("DROP TABLE no_such_table;")
    before = raw(version1, "SELECT * FROM sqlite_master")
    with pytest.raises(sqlite3.Error, match="no_such_table"), opened(version1):
        pass
    assert raw(version1, "SELECT * FROM sqlite_master") == before
    assert raw(version1, "PRAGMA user_version") == [(1,)]


def test_a_newer_store_is_refused(version1):
    raw(version1, f"PRAGMA user_version = {migrations.FORMAT_VERSION + 1}")
    with pytest.raises(InputError, match="newer Lanewise"), opened(version1):
        pass
