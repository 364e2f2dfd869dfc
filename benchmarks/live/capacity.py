"""Several RTSP cameras at once: their lag, their counts beside those of `analyze`, and the time to an alert.

Each camera sends the footage once, after some seconds of black in which it is connected to. Times to an alert
run from when ffmpeg was started plus the moment in the footage, so they include ffmpeg's own start.

    python -m benchmarks.live.capacity --cameras 8 12 [--model M] [--video FILE [--loops N]]
"""

import argparse
import os
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

import lanewise
from benchmarks.live.agreement import totals
from testbed.camera_footage import SAMPLE, WRONG_WAY_S, as_camera
from testbed.servers import LOOPBACK, Broker, MediaServer, Receiver, Subscriber
from testbed.watcher import Watcher, write_config
from vision import VideoFile

#: The black lasts this long, and the cameras start this far apart, so that they do not show the same moment.
LEAD_IN_S, STAGGER_S = 8, 0.7


def machine_cpu_s() -> float:
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK")


def measure(scratch: Path, cameras: int, model: str, sent: Path, analyzed: Path, is_sample: bool) -> None:
    names, length_s = (
        [f"camera-{number}" for number in range(1, cameras + 1)],
        VideoFile(sent).duration_s or 0,
    )
    with ExitStack() as stack:
        enter = stack.enter_context
        server, broker, receiver = (
            enter(MediaServer(scratch, "bench")),
            enter(Broker(scratch)),
            enter(Receiver()),
        )
        subscriber = enter(Subscriber(broker.port))
        config = write_config(
            scratch / "cameras.toml",
            model=model,
            cameras=[
                {"name": name, "url": server.url(name), "scene": analyzed / "scene.json"} for name in names
            ],
            webhooks=[{"url": receiver.url, "secret": "bench"}],
            mqtt=[{"url": f"mqtt://{LOOPBACK}:{broker.port}"}],
        )
        watcher, began = enter(Watcher(scratch / f"run-{cameras}", config)), {}
        watcher.wait_until(names[-1], "offline")
        for name in names:
            began[name] = time.time()
            enter(server.camera(name, sent, loop=False))
            time.sleep(STAGGER_S)
        samples = []
        while time.time() < began[names[-1]] + length_s + 2:
            samples.append((time.time(), watcher.metrics() | {("machine",): machine_cpu_s()}))
            time.sleep(0.5)
        watcher.stop()

    def series(metric: str) -> np.ndarray:
        return np.array([[sample[f"lanewise_{metric}", name] for name in names] for _, sample in samples])

    times = np.array([at for at, _ in samples])
    busy = np.flatnonzero((times > began[names[-1]] + LEAD_IN_S) & (times < began[names[0]] + length_s))
    cores, all_cores = (
        (samples[busy[-1]][1][name,] - samples[busy[0]][1][name,]) / np.ptp(times[busy])
        for name in ("process_cpu_seconds_total", "machine")
    )
    lags, wanted = series("camera_lag_seconds"), totals(analyzed)[0].total()
    counts = pl.read_csv(watcher.folder / "counts.csv").group_by("camera").agg(pl.col("count").sum())["count"]
    errors = counts.to_numpy() / wanted - 1
    print(
        f"{cameras} cameras: {cores:.2f} cores of {all_cores:.2f} in use, "
        f"{samples[-1][1]['process_resident_memory_bytes',] / 1e6:.0f} MB\n"
        f"  lag: median {np.median(lags[busy]):.2f} s, 99% {np.quantile(lags[busy], 0.99):.2f} s, "
        f"worst {lags.max():.2f} s\n"
        f"  detection {np.mean(series('camera_detection_hertz')[busy]):.1f} Hz, slowdown at most "
        f"{series('camera_slowdown_ratio').max():.1f}, frames skipped "
        f"{series('frames_skipped_total')[-1].sum() / series('frames_total')[-1].sum():.1%}\n"
        f"  counts {sorted(counts)} against {wanted}: {errors.mean():+.1%} in all, "
        f"{errors.min():+.1%} to {errors.max():+.1%}"
    )
    for way, received in ("webhook", receiver.received), ("broker", subscriber.on("lanewise/events")):
        alerts = [each for each in received if each.fields["kind"] == "wrong_way"]
        delays = [each.unix - began[each.fields["camera"]] - LEAD_IN_S - WRONG_WAY_S for each in alerts]
        timed = f", after {min(delays):.2f} to {max(delays):.2f} s" if is_sample and delays else ""
        print(f"  {way}: {len(alerts)} wrong-way alerts{timed}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cameras", type=int, nargs="+", default=[8])
    parser.add_argument("--model", default="builtin")
    parser.add_argument("--video", type=Path, default=SAMPLE)
    parser.add_argument("--loops", type=int, default=1, help="to make a short video last")
    parser.add_argument(
        "--keep", type=Path, help="a folder in which the footage and its analysis are kept between runs"
    )
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        scratch, kept = Path(name), arguments.keep or Path(name)
        plain, sent, analyzed = kept / "plain.mp4", kept / "sent.mp4", kept / "analyzed"
        if not sent.exists():
            kept.mkdir(parents=True, exist_ok=True)
            for target, lead_in_s in (plain, 0), (sent, LEAD_IN_S):
                filters = f"scale=960:540,fps=25,tpad=start_duration={lead_in_s}"
                as_camera(target, filters, arguments.video, "-stream_loop", arguments.loops - 1)
        if not analyzed.exists():
            lanewise.analyze(plain, analyzed, model=arguments.model, video=False)
        for cameras in arguments.cameras:
            measure(scratch, cameras, arguments.model, sent, analyzed, arguments.video == SAMPLE)


if __name__ == "__main__":
    main()
