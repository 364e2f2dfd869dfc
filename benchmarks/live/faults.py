"""How long watching takes to resume after each fault of a feed ends.

Two times are taken: until health reads `watching`, from when frames are judged; and until latest.json shows
tracks, which adds the seconds that the tracker holds back to learn the background.

    python -m benchmarks.live.faults [--repeats 3]
"""

import argparse
import random
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import lanewise
from lanewise.run.live_files import read_latest
from testbed.camera_footage import SAMPLE, as_camera
from testbed.packet_damage import corrupted, restamped, wrapping
from testbed.servers import MediaServer, Relay, wait_for
from testbed.watcher import Watcher

#: Each fault lasts a random time in this range, so that its end falls anywhere between two tries to connect.
LASTS_S = 5, 9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats, chance = parser.parse_args().repeats, random.Random(0)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        video = as_camera(scratch / "road.mp4", "scale=480:270,fps=12.5", SAMPLE, "-ss", 10, "-t", 50)
        lanewise.analyze(video, scratch / "analyzed", model="builtin", video=False)
        options = "--model", "builtin", "--scene", scratch / "analyzed" / "scene.json", "--camera", "road"
        with (
            MediaServer(scratch, "right") as server,
            MediaServer(scratch, "changed") as changed,
            server.camera("road", video) as camera,
            Relay(server.port) as relay,
            Watcher(scratch / "run", server.url("road", relay.port), *options) as watcher,
        ):

            def network(**fields: object) -> Callable[[], object]:
                return lambda: vars(relay).update(fields)

            def tracks_after(unix: float) -> bool:
                latest = read_latest(watcher.folder)
                return bool(latest and latest.time_unix > unix and latest.boxes)

            faults: dict[str, tuple[list[Callable[[], object]], list[Callable[[], object]]]] = {
                "server killed": ([server.kill, camera.kill], [server.start, camera.start]),
                "stalled socket": ([network(stalled=True)], [network(stalled=False)]),
                "corrupt packets": ([network(damage=corrupted(0.5))], [network(damage=None)]),
                "stamps jump an hour": ([network(damage=restamped(3600))], [network(damage=None)]),
                "stamps wrap": ([network(damage=wrapping(3))], [network(damage=None)]),
                "wrong password": (
                    [network(to_port=changed.port), relay.kill, relay.start],
                    [network(to_port=server.port)],
                ),
                "kill -9": ([watcher.kill], [watcher.start]),
            }
            wait_for(lambda: tracks_after(0))
            for fault, (cause, cure) in faults.items():
                seeing_s, judging_s = [], []
                for _ in range(repeats):
                    for step in cause:
                        step()
                    time.sleep(chance.uniform(*LASTS_S))
                    back = time.time()
                    for step in cure:
                        step()
                    watcher.wait_until("road", "watching")
                    seeing_s.append(time.time() - back)
                    wait_for(lambda back=back: tracks_after(back))
                    judging_s.append(time.time() - back)
                print(
                    f"{fault}: watching within {max(seeing_s):.1f} s, tracks within {max(judging_s):.1f} s",
                    flush=True,
                )


if __name__ == "__main__":
    main()
