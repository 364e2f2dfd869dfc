"""A recording that comes as many files."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import polars as pl
import pytest

import lanewise
from lanewise.progress import Progress

SAMPLE = Path(__file__).parents[2] / "videos/sample.mp4"
OPTIONS = {"model": "builtin", "video": False, "clean_video": False}

pytestmark = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg to cut the sample")


class Witness(Progress):
    """Notes the files that are tracked, and interrupts the run at one of them."""

    def __init__(self, stop_at=None):
        self.tracked, self.stop_at = [], stop_at

    @contextmanager
    def stage(self, title, total_s=None):
        if title.startswith("Tracking"):
            self.tracked.append(title.split()[1])
            if len(self.tracked) == self.stop_at:
                raise KeyboardInterrupt
        yield lambda seconds, frames: None


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """The sample, small, as whole.mp4 and as ten files in cut/; and the uninterrupted result of those."""
    home = tmp_path_factory.mktemp("archive")
    (home / "cut").mkdir()
    encode = "-vf scale=640:360,fps=12.5 -preset ultrafast -crf 18 -g 90 -metadata creation_time=2026-05-04T07:00:00Z"
    subprocess.run(
        ["ffmpeg", "-v", "error", "-i", SAMPLE, *encode.split(), "whole.mp4"], cwd=home, check=True
    )
    cut = "-c copy -map_metadata 0 -f segment -segment_time 7 -reset_timestamps 1 cut/%d.mp4"
    subprocess.run(["ffmpeg", "-v", "error", "-i", "whole.mp4", *cut.split()], cwd=home, check=True)
    return home, lanewise.analyze(home / "cut", home / "out", **OPTIONS)[0]


def test_ten_files_give_the_counts_and_events_of_the_uncut_recording(archive):
    home, cut = archive
    (whole,) = lanewise.analyze(home / "whole.mp4", home / "uncut", **OPTIONS)
    assert len(cut.footage.sources) == 10
    assert [event.kind for event in cut.events] == [event.kind for event in whole.events] != []
    assert [event.raised for event in cut.events] == pytest.approx(
        [event.raised for event in whole.events], abs=0.5
    )
    assert pl.read_csv(home / "out/counts.csv")[:, 1:].equals(pl.read_csv(home / "uncut/counts.csv")[:, 1:])


def test_an_interrupted_run_resumes_with_the_same_results(archive):
    home, again = archive[0], Witness()
    with pytest.raises(KeyboardInterrupt):
        lanewise.analyze(home / "cut", home / "resumed", progress=Witness(stop_at=6), **OPTIONS)
    lanewise.analyze(home / "cut", home / "resumed", progress=again, **OPTIONS)
    assert again.tracked == [f"{number}.mp4" for number in range(5, 10)]
    for name in ("events.csv", "counts.csv", "scene.json"):
        assert (home / "resumed" / name).read_text() == (home / "out" / name).read_text()
    assert not list((home / "resumed").glob(".unfinished"))


def test_files_are_ordered_by_the_times_in_their_names_and_a_gap_is_not_an_empty_road(archive, tmp_path):
    shutil.copy(archive[0] / "cut/2.mp4", tmp_path / "a_2026-10-25_09-00-00.mp4")
    shutil.copy(archive[0] / "cut/7.mp4", tmp_path / "b_2026-10-24_09-00-00.mp4")
    lanewise.analyze(tmp_path, tmp_path / "out", time_zone="Europe/Rome", **OPTIONS)
    bins = pl.read_csv(tmp_path / "out/counts.csv")["bin_start"].unique(maintain_order=True)
    assert bins.to_list() == ["2026-10-24T09:00:00+02:00", "2026-10-25T09:00:00+01:00"]
