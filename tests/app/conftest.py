import sys

import pytest

import lanewise
from lanewise.cli import main
from testbed import traffic


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Run the command in an empty folder. Returns what it printed; an error is raised as SystemExit."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LANEWISE_MODEL", raising=False)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["lanewise", *map(str, arguments)])
        try:
            main()
        except SystemExit as stop:
            if stop.code:
                raise
        return "".join(capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def road(tmp_path_factory):
    """A track file of a motorway with one wrong-way driver, track 900."""
    path = tmp_path_factory.mktemp("input") / "road.csv"
    offender = traffic.drive(900, traffic.lane(0, backwards=True), start_s=70)
    lanewise.write_tracks(traffic.joined(traffic.motorway(25), offender), path)
    return path
