"""The demo, from a wheel that is installed outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import av
import polars as pl
import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a copy of the project in which a user has dropped footage."""
    copy = tmp_path_factory.mktemp("project") / "lanewise"
    shutil.copytree(
        ROOT, copy, ignore=shutil.ignore_patterns(".*", "build", "__pycache__", "lanewise-demo*", "out")
    )
    (copy / "videos/private.mp4").write_bytes(b"private")
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", copy], check=True, capture_output=True
    )
    return next(copy.glob("dist/*.whl"))


@pytest.fixture(scope="module")
def demo(wheel, tmp_path_factory):
    home = tmp_path_factory.mktemp("elsewhere")
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-deps",
        "--no-index",
        "--target",
        "site",
        wheel,
    ]
    subprocess.run(install, cwd=home, check=True, capture_output=True)
    options = {
        "cwd": home,
        "env": os.environ | {"PYTHONPATH": str(home / "site"), "LANEWISE_MODEL": "unused.pt"},
    }
    where = subprocess.check_output(
        [sys.executable, "-c", "import videos; print(videos.__file__)"], **options
    )
    assert str(home) in where.decode()
    subprocess.run([sys.executable, "site/bin/lanewise", "demo"], check=True, **options)
    return home / "lanewise-demo"


def test_only_the_sample_reaches_the_wheel(wheel):
    assert [name for name in zipfile.ZipFile(wheel).namelist() if name.endswith(".mp4")] == [
        "videos/sample.mp4"
    ]


def test_the_demo_finds_its_planted_violations_and_nothing_else(demo):
    truth = json.loads((ROOT / "videos/sample.json").read_text())
    events = pl.read_csv(demo / "events.csv")
    assert events["kind"].to_list() == [planted["kind"] for planted in truth["violations"]]
    for raised, planted in zip(events["raised"], truth["violations"], strict=True):
        assert planted["start_s"] < raised < planted["end_s"] + 1
    assert len(json.loads((demo / "scene.json").read_text())["patterns"]) == len(truth["movements"])


def test_the_annotated_video_is_whole_and_plays_in_a_browser(demo):
    with av.open(demo / "annotated.mp4") as annotated, av.open(ROOT / "videos/sample.mp4") as sample:
        stream = annotated.streams.video[0]
        assert (stream.codec.name, stream.format.name) == ("h264", "yuv420p")
        assert stream.frames == sample.streams.video[0].frames
    assert (demo / "scene.png").stat().st_size > 100_000
