import sys

import polars as pl
import pytest

from lanewise.cli import main
from lanewise.testing import sample_trips


@pytest.fixture
def fixes_csv(tmp_path):
    """The sample GPS trips, near Porto."""
    trips = sample_trips("gps")
    lon, lat = (trips.points / (83_700, 111_200) + (-8.6, 41.15)).T
    ids = trips.ids[trips.trip_of_point].tolist()
    pl.DataFrame({"trip_id": ids, "time": trips.time.round(), "lat": lat, "lon": lon}).write_csv(
        tmp_path / "fixes.csv"
    )
    return tmp_path / "fixes.csv"


@pytest.fixture
def plate_files(tmp_path):
    """The sample plate reads, and their cameras."""
    trips = sample_trips("anpr")
    cameras, plates = trips.cameras, [f"AB-{trip:03}" for trip in trips.trip_of_point]
    reads = {"plate": plates, "camera_id": cameras.names[trips.camera].tolist(), "time": trips.time.round()}
    pl.DataFrame(reads).write_csv(tmp_path / "reads.csv")
    places = {"camera_id": cameras.names.tolist(), "x": cameras.points[:, 0], "y": cameras.points[:, 1]}
    pl.DataFrame(places).write_csv(tmp_path / "cameras.csv")
    return tmp_path / "reads.csv", tmp_path / "cameras.csv"


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs `lanewise` in this process, and gives its exit status or error, and all that it printed."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["lanewise", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, "".join(capsys.readouterr())

    return run
