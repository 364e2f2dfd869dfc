"""Memory of `lanewise watch` in real time: one RTSP camera that learns its scene, with both kinds of alert.

python -m benchmarks.live.soak [--minutes 30] [--model M]
"""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from testbed.camera_footage import as_camera
from testbed.servers import LOOPBACK, Broker, MediaServer, Receiver
from testbed.watcher import Watcher

#: The camera drops out for a few seconds this often, so that reconnecting is part of the soak.
DROP_EVERY_MINUTES = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=30)
    parser.add_argument("--model", default="builtin")
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        scratch, megabytes = Path(name), []
        video = as_camera(scratch / "road.mp4", "scale=480:270,fps=12.5")
        with (
            MediaServer(scratch, "soak") as server,
            server.camera("road", video) as camera,
            Broker(scratch) as broker,
            Receiver() as receiver,
            Watcher(
                *(scratch / "run", server.url("road"), "--camera", "road", "--model", arguments.model),
                *("--webhook", receiver.url, "--mqtt", f"mqtt://{LOOPBACK}:{broker.port}"),
            ) as watcher,
        ):
            for minute in range(1, arguments.minutes + 1):
                time.sleep(60)
                metrics = watcher.metrics()
                megabytes.append(metrics["process_resident_memory_bytes",] / 1e6)
                print(
                    f"{minute:3} min  {megabytes[-1]:6.1f} MB  {metrics['process_open_fds',]:.0f} files  "
                    f"{watcher.health('road')['state']}  {metrics['lanewise_vehicles_total', 'road']:.0f} vehicles  "
                    f"{len(receiver.received)} alerts",
                    flush=True,
                )
                if minute % DROP_EVERY_MINUTES == 0:
                    camera.kill()
                    time.sleep(3)
                    camera.start()
            print(f"Exit status {watcher.stop()}\n{watcher.log.read_text()}")
    later = megabytes[len(megabytes) // 3 :]
    print(f"After the first third: {min(later):.0f} to {max(later):.0f} MB, ", end="")
    print(f"trend {np.polyfit(range(len(later)), later, 1)[0]:+.2f} MB a minute")


if __name__ == "__main__":
    main()
