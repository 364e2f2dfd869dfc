"""An archive on two nodes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from threading import Event
from uuid import uuid4

import polars as pl
import pytest

import lanewise
from lanewise.cluster.model import Model
from lanewise.ingest.cluster_actor import TrackingActor, fingerprint
from lanewise.ingest.jobs import Job
from lanewise.ingest.parts import Part
from tests.app.test_archive import OPTIONS, SAMPLE, Witness
from vision import BUILTIN, Detector

pytestmark = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg to cut the sample")


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """Six files and a broken one in cut/, and what one process makes of them in local/."""
    home = tmp_path_factory.mktemp("archive")
    (home / "cut").mkdir()
    cut = "-t 24 -vf scale=480:270,fps=12.5 -preset ultrafast -g 50 -f segment -segment_time 4 -reset_timestamps 1"
    subprocess.run(["ffmpeg", "-v", "error", "-i", SAMPLE, *cut.split(), "cut/%d.mp4"], cwd=home, check=True)
    (home / "cut/broken.mp4").write_text("no video")
    (result,) = lanewise.analyze(home / "cut", home / "local", **OPTIONS)
    assert len(result.footage.sources) == 6 and len(result.passages) > 5
    return home


def assert_same(folder, local):
    for name in ("events.csv", "counts.csv", "scene.json", "summary.txt"):
        assert (folder / name).read_text() == (local / name).read_text()
    assert pl.read_parquet(folder / "tracks.parquet").equals(pl.read_parquet(local / "tracks.parquet"))


def test_a_run_resumed_on_the_cluster_equals_the_local_one(cluster, archive, tmp_path, monkeypatch):
    from lanewise.ingest.cluster_runner import _ClusterRunner

    class Impatient(Witness):
        def stage(self, title, total_s=None):
            if title.startswith("Tracking 1.mp4"):
                raise KeyboardInterrupt
            return super().stage(title, total_s)

    with pytest.raises(KeyboardInterrupt):
        lanewise.analyze(archive / "cut", tmp_path, cluster=cluster.address, progress=Impatient(), **OPTIONS)
    monkeypatch.setattr(_ClusterRunner, "_send", None)  # both nodes have these very files
    again = Witness()
    lanewise.analyze(archive / "cut", tmp_path, cluster=cluster.address, progress=again, **OPTIONS)
    assert again.tracked and "0.mp4" not in again.tracked
    assert_same(tmp_path, archive / "local")


def test_a_killed_node_loses_no_file_and_counts_none_twice(cluster, archive, tmp_path, monkeypatch):
    """No node has the driver's files, so all are sent. The worker dies with one in hand."""
    import ray

    from lanewise.ingest import cluster_runner as recordings

    send, killed = recordings._ClusterRunner._send, Event()

    def send_and_kill(runner, tracker, file):
        send(runner, tracker, file)
        if ray.get(tracker.__ray_call__.remote(lambda _: ray.get_runtime_context().get_node_id())) == worker:
            cluster.kill_worker()
            killed.set()
        elif int(file.stem) > 1:
            assert killed.wait(600)

    worker = cluster.worker.id
    monkeypatch.setattr(recordings, "fingerprint", lambda path: uuid4().hex)
    monkeypatch.setattr(recordings._ClusterRunner, "_send", send_and_kill)
    lanewise.analyze(archive / "cut", tmp_path, cluster=cluster.address, **OPTIONS)
    assert killed.is_set()
    assert_same(tmp_path, archive / "local")


def test_a_node_trusts_only_the_very_same_file(tmp_path):
    path = tmp_path / "road.mp4"
    path.write_bytes(b"monday" * 1000)
    wanted, written = {path: fingerprint(path)}, path.stat()
    assert TrackingActor().lacks(wanted) == []
    path.write_bytes(b"friday" * 1000)
    os.utime(path, ns=(written.st_atime_ns, written.st_mtime_ns))
    assert TrackingActor().lacks(wanted) == [path]
    path.unlink()
    assert TrackingActor().lacks(wanted) == [path]


def test_a_bad_file_that_was_sent_is_named_as_the_driver_names_it():
    tracker, path = TrackingActor(), Path("/archive/road.mp4")
    tracker.load(Model.of(BUILTIN, Detector(BUILTIN)))
    tracker.receive(path, b"no video")
    assert tracker.track(Job([Part(path)], None)).startswith(f"{path} cannot be read as video")


def test_one_process_imports_no_ray():
    check = (
        "import sys, lanewise.cli, lanewise.analysis, lanewise.ingest.videos; sys.exit('ray' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", check], cwd=SAMPLE.parents[1], check=True)
