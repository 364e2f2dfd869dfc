"""`lanewise watch` with an RTSP and an HTTPS camera, a wrong-way driver a minute on each, and seeded random faults.

Each camera, and the site, goes through its faults in a shuffled order, all three at once. It exits with 1 unless every
driver who was delivered is alerted once at the webhook and the broker, and every blind spell shows in time.

    python -m benchmarks.live.chaos [--minutes 30] [--seed 1] [--keep DIR]
"""

import argparse
import random
import resource
import sys
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import httpx

import lanewise
from benchmarks.live.chaos.cameras import FPS, LOOP_S, SIZE, HttpsCamera, Road, RtspCamera
from benchmarks.live.chaos.scoring import SHOWN_S, Span, score_drivers, score_spells
from testbed.camera_footage import as_camera
from testbed.faulty_watch import set_off
from testbed.packet_damage import corrupted, restamped
from testbed.servers import LOOPBACK, Broker, MediaServer, Receiver, Relay, Subscriber, certificate, wait_for
from testbed.watcher import Watcher, write_config
from testbed.web_camera import WebCamera
from vision import VideoFile

#: How long a fault lasts, and the calm after it.
LASTS_S, CALM_S = (3, 28), (15, 60)
#: What came this shortly before `kill -9` cannot have been judged.
UNJUDGED_S = 3.0

Fault = Callable[[], AbstractContextManager]


@contextmanager
def between(begin: Callable[[], object], end: Callable[[], object] = int) -> Iterator[None]:
    begin()
    yield
    end()


def _sees(health: dict) -> bool:
    """Damaged pictures are still judged, so they show as a problem and not as a state."""
    return health["state"] == "watching" and not any("damaged" in problem for problem in health["degraded"])


class Chaos:
    def __init__(self, scratch: Path, stack: ExitStack) -> None:
        enter, (pem, tls) = stack.enter_context, certificate(scratch)
        video = as_camera(scratch / "road.mp4", f"scale={SIZE[0]}:{SIZE[1]},fps={FPS}")
        lanewise.analyze(video, scratch / "analyzed", model="builtin", video=False)
        pictures = [frame.bgr().copy() for frame in VideoFile(video).frames()][: round(LOOP_S * FPS)]
        self.scratch, self.scene = scratch, scratch / "analyzed" / "scene.json"
        self.server, self.locked = enter(MediaServer(scratch, "p@ss")), enter(MediaServer(scratch, "changed"))
        self.relay, self.web = enter(Relay(self.server.port)), enter(WebCamera(lambda _: ("", b""), tls))
        self.rtsp = RtspCamera(Road("rtsp", pictures, time.time()), self.server, self.relay)
        stack.callback(setattr, self.rtsp, "running", False)
        self.https, self.web.password = (
            HttpsCamera(Road("https", pictures, time.time() - 23), self.web),
            "p@ss",
        )
        self.brokers = enter(Broker(scratch)), enter(Broker(scratch, most_bytes=8000))
        self.subscribers = [enter(Subscriber(broker.port)) for broker in self.brokers]
        self.uplink, self.receiver = enter(Relay(self.brokers[0].port, rtsp=False)), enter(Receiver())
        login = {"username": "viewer", "password": "p@ss", "certificate": pem}
        config = write_config(
            scratch / "cameras.toml",
            model="builtin",
            cameras=[
                {"name": "rtsp", "url": self.server.url("road", self.relay.port), "scene": self.scene},
                {"name": "https", "url": f"{self.web.origin}/video?key=a@1", "scene": self.scene, **login},
            ],
            webhooks=[{"url": self.receiver.url, "secret": "chaos"}],
            mqtt=[{"url": f"mqtt://{LOOPBACK}:{self.uplink.port}"}],
        )
        self.watcher = enter(Watcher(scratch / "run", config, FAULTS=str(scratch)))
        self.spans: dict[str, list[Span]] = defaultdict(list)
        """By fault; and by camera, when its thread was blocked."""
        self.blind: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        self._no_kill = threading.Lock()

    def faults(self) -> dict[str, dict[str, Fault]]:
        relay, https, receiver = self.relay, self.https, self.receiver

        def during(target: object, **fields: object) -> Fault:
            return partial(patch.multiple, target, **fields)

        def of_any(road: Road) -> dict[str, Fault]:
            scene = self.watcher.folder / road.name / "scene.json"
            return {shows: during(road, shows=shows) for shows in ("black", "frozen", "moved", "nothing")} | {
                "blocked in inference": partial(self._blocked, "inference", road.name),
                "blocked on a snapshot": partial(self._blocked, "snapshot", road.name),
                "a rule raises": partial(between, partial(set_off, self.scratch, "fail", road.name)),
                "broken scene.json": partial(
                    between,
                    partial(scene.write_text, "{"),
                    partial(scene.write_bytes, self.scene.read_bytes()),
                ),
            }

        def reconnected(service: Relay, port: int) -> None:
            service.to_port = port
            service.kill()
            service.start()

        def rerouted(service: Relay, port: int) -> Fault:
            return partial(
                between, partial(reconnected, service, port), partial(reconnected, service, service.to_port)
            )

        @contextmanager
        def redialled(target: object, **fields: object) -> Iterator[None]:
            with patch.multiple(target, **fields):
                https.generation += 1
                yield
            https.generation += 1

        def most_file_bytes(size: int) -> None:
            resource.prlimit(self.watcher.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

        return {
            "rtsp": of_any(self.rtsp.road)
            | {
                "server killed": partial(between, self.server.kill, self.server.start),
                "dropped for a moment": partial(between, partial(reconnected, relay, relay.to_port)),
                "stalled socket": during(relay, stalled=True),
                "wrong password": rerouted(relay, self.locked.port),
                "corrupt packets": lambda: patch.object(self.rtsp, "damage", corrupted(0.3)),
                "stamps jump": lambda: patch.object(self.rtsp, "damage", restamped(3600)),
            },
            "https": of_any(https.road)
            | {
                "stalled socket": during(https, stalled=True),
                "wrong password": partial(redialled, self.web, password="changed"),
                "answers after 4.5 s": partial(redialled, self.web, delay_s=4.5),
                "snapshots": partial(redialled, https, sends="snapshots"),
                "new resolution": during(https, scale=1.25),
            },
            "site": {
                **{f"webhook answers {status}": during(receiver, status=status) for status in (404, 500)},
                "webhook answers 429": during(receiver, status=429, headers={"Retry-After": "20"}),
                "webhook answers after 6 s": during(receiver, status=lambda _: time.sleep(6) or 200),
                "webhook down": partial(between, receiver.kill, receiver.start),
                "broker down": partial(between, self.uplink.kill, self.uplink.start),
                "broker refuses large messages": rerouted(self.uplink, self.brokers[1].port),
                "disk full": partial(between, partial(most_file_bytes, 0), partial(most_file_bytes, -1)),
                "kill -9": self._killed,
            },
        }

    def inflict(self, victim: str, seed: int, span: Span) -> None:
        chance, faults = random.Random(f"{seed} {victim}"), list(self.faults()[victim].items())
        while True:
            for name, fault in chance.sample(faults, len(faults)):
                time.sleep(chance.uniform(*CALM_S))
                lasts_s, began = chance.uniform(*LASTS_S), time.time()
                if began + lasts_s > span[1]:
                    return
                print(f"{began - span[0]:5.0f} s  {victim}: {name}, for {lasts_s:.0f} s", flush=True)
                with fault():
                    time.sleep(lasts_s)
                self.spans[name].append((began, time.time()))

    def observe(self) -> None:
        """Note each way that says now that a camera is not watching. A page that does not answer says so too."""
        said = dict.fromkeys(
            ((way, name) for way in ("/health", "metrics") for name in ("rtsp", "https")), False
        )
        with suppress(httpx.TransportError):
            metrics = self.watcher.metrics()
            for each in self.watcher.get("/health").json()["cameras"]:
                name, sees = each["camera"], _sees(each)
                said["/health", name] = sees
                said["metrics", name] = metrics["lanewise_camera_state", name, "watching"] and (
                    sees or not metrics["lanewise_camera_degraded", name]
                )
        subscriber = self.subscribers[self.uplink.to_port != self.brokers[0].port]
        online = [got.body for got in subscriber.on("lanewise/availability")[-1:]] != [b"offline"]
        for name in "rtsp", "https":
            states = [_sees(got.fields) for got in subscriber.on(f"lanewise/health/{name}")[-1:]]
            said["MQTT", name] = online and all(states)
        for (way, name), watching in said.items():
            self.blind[name][way] += [time.time()] * (not watching)

    @contextmanager
    def _blocked(self, step: str, camera: str) -> Iterator[None]:
        """For 25 s, from when the camera next takes that step."""
        with self._no_kill:
            file = set_off(self.scratch, step, camera, 25)
            wait_for(lambda: not file.exists(), "the camera to block", 600)
            began = time.time()
            time.sleep(15)
            self.spans[camera].append((began, time.time()))
            time.sleep(15)
        yield

    @contextmanager
    def _killed(self) -> Iterator[None]:
        """Never during a block, whose pictures wait in the memory that it destroys."""
        with self._no_kill:
            began = time.time()
            self.watcher.kill()
            yield
            self.spans["killed"].append((began - UNJUDGED_S, time.time()))
            self.watcher.start()


def run(scratch: Path, minutes: float, seed: int) -> bool:
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        chaos = Chaos(scratch, stack)
        watcher, roads = chaos.watcher, (chaos.rtsp.road, chaos.https.road)
        for road in roads:
            watcher.wait_until(road.name, "watching")
        span = time.time(), time.time() + 60 * minutes
        faulting = [pool.submit(chaos.inflict, victim, seed, span) for victim in chaos.faults()]
        while time.time() < span[1] + SHOWN_S or not all(each.done() for each in faulting):
            chaos.observe()
            time.sleep(0.5)
        for each in faulting:
            each.result()
        wait_for(lambda: not watcher.query("SELECT 1 FROM outbox"), "the outbox to empty")
        megabytes, status = watcher.metrics()["process_resident_memory_bytes",] / 1e6, watcher.stop()
    alerts = {
        "webhook": chaos.receiver.received,
        "MQTT": [got for each in chaos.subscribers for got in each.on("lanewise/events")],
    }
    totals, delays_s, spans = Counter[str](), defaultdict(list), chaos.spans
    for road in roads:
        totals += score_drivers(road, span, spans["killed"], alerts)
        unjudged = spans[road.name] + spans["killed"]
        for way, each in score_spells(
            road, span, unjudged, chaos.blind[road.name], spans["broker down"]
        ).items():
            delays_s[way] += each
    for line, count in sorted(totals.items()):
        print(f"{count:4} {line}")
    for way, received in alerts.items():
        repeats = len(received) - len({got.fields["event_id"] for got in received})
        print(f"{way}: {len(received)} alerts, of which {repeats} are repeats")
    for way, each in delays_s.items():
        print(f"{way}: {len(each)} blind spells, all shown within {max(each, default=0):.1f} s")
    print(f"{megabytes:.0f} MB at the end, and exit status {status}")
    late = any(delay_s > SHOWN_S for each in delays_s.values() for delay_s in each)
    return not (status or late or any(line.endswith(("MISSED", "twice")) for line in totals))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="A new folder in which the run folder and its log stay.")
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        (folder := arguments.keep or Path(name)).mkdir(exist_ok=True)
        sys.exit(not run(folder, arguments.minutes, arguments.seed))
