"""How long RTSP cameras are unwatched when their node of a two-node cluster is lost, with Ray's own timeouts.

A node that is `killed` refuses connections. A `frozen` one answers nothing, as after a power cut.

    python -m benchmarks.live.failover [--how killed frozen] [--model M]
"""

import argparse
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from lanewise.run.live_files import read_latest
from testbed.camera_footage import SAMPLE, as_camera
from testbed.ray_cluster import Cluster
from testbed.servers import PATIENCE_S, MediaServer, wait_for
from testbed.watcher import Watcher, write_config


def measure(how: str, cluster: Cluster, config: Path) -> None:
    cluster.restore_worker()
    with Watcher(config.with_name(how), config, "--cluster", cluster.address) as watcher:

        def has_tracks(name: str, since_unix: float) -> bool:
            latest = read_latest(watcher.folder / name)
            return bool(latest and latest.boxes and latest.time_unix > since_unix)

        wait_for(lambda: has_tracks("a", 0) and has_tracks("b", 0), "both cameras", 3 * PATIENCE_S)
        name = (
            "a" if f" a: on the node 127.0.0.1 ({cluster.worker.id[:8]}" in watcher.log.read_text() else "b"
        )
        lost_unix = time.time()
        if how == "killed":
            cluster.kill_worker()
        else:
            for process in cluster.worker.processes():
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
        outage = "SELECT 1 FROM health_log WHERE camera = ? AND detail GLOB 'Its node*'"
        wait_for(lambda: watcher.query(outage, name))
        noticed_unix = time.time()
        wait_for(lambda: watcher.health(name)["state"] in ("learning", "watching"))
        seen_unix = time.time()
        wait_for(lambda: has_tracks(name, noticed_unix))
        print(
            f"{how}: noticed after {noticed_unix - lost_unix:.1f} s, frames are judged after "
            f"{seen_unix - lost_unix:.1f} s, tracks show after {time.time() - lost_unix:.1f} s",
            flush=True,
        )
        cluster.kill_worker()
        watcher.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--how", nargs="+", choices=["killed", "frozen"], default=["killed", "frozen"])
    parser.add_argument("--model", default="builtin")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory()))
        server = stack.enter_context(MediaServer(scratch, "bench"))
        road = as_camera(scratch / "road.mp4", "scale=384:216,fps=25/3", SAMPLE, "-t", 20)
        stack.enter_context(server.camera("road", road))
        cluster = Cluster(stack.enter_context(TemporaryDirectory(prefix="ray")))
        stack.callback(cluster.head.kill)
        stack.callback(cluster.kill_worker)
        cameras = [{"name": name, "url": server.url("road")} for name in "ab"]
        config = write_config(scratch / "cameras.toml", model=arguments.model, cameras=cameras)
        for how in arguments.how:
            measure(how, cluster, config)


if __name__ == "__main__":
    main()
