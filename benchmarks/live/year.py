"""A verdict and a stop of `lanewise watch`, on a folder with a year of counts and a month of events and tracks.

python -m benchmarks.live.year [--vehicles 7000000] [--track-megabytes 500]
"""

import argparse
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import numpy as np
import polars as pl
import psutil

import lanewise
from lanewise.footage import Source
from lanewise.live.config.settings import parse_site
from lanewise.live.storage.registration import register
from lanewise.store import opened
from lanewise.store.cameras import put_sources
from lanewise.store.findings import put_events, put_passages
from lanewise.store.passage_sums import DAY_S
from lanewise.store.tracks import add_chunks, chunks_of
from lanewise.tables.events import event_table
from testbed.camera_footage import as_camera
from testbed.servers import LOOPBACK, MediaServer
from testbed.watcher import Watcher
from vision import BUILTIN, Detector

DAYS, KEPT_DAYS, EVENTS_A_DAY = 365, 29, 1000
#: The page exports some time after a verdict, so the camera is followed for this long before and after one.
FOLLOWED_S = 45


def fill(folder: Path, result: lanewise.Result, vehicles: int, track_bytes: float) -> None:
    chance, first = np.random.default_rng(0), datetime.now(UTC) - timedelta(days=DAYS)
    events, chunk = (
        event_table(result.events, result.footage, result.scene),
        next(chunks_of(result.tracks))[2],
    )
    with opened(folder) as store:
        for day in range(DAYS):
            start_s, count = day * DAY_S, vehicles // DAYS
            clock = first + timedelta(days=day)
            put_sources(store, "road", [Source(start_s, start_s + DAY_S - 1, shift_s=start_s, clock=clock)])
            passages = {
                "track_id": np.arange(count),
                "time": np.sort(chance.uniform(start_s, start_s + DAY_S - 1, count)),
                "pattern": chance.choice([pattern.id for pattern in result.scene.patterns], count),
                "class": chance.choice(
                    ["car", "truck", "bus", "motorcycle"], count, p=[0.8, 0.12, 0.03, 0.05]
                ),
                "speed_kmh": chance.normal(90, 15, count).round(1),
            }
            put_passages(store, "road", pl.DataFrame(passages))
            if day >= DAYS - KEPT_DAYS:
                later_s = pl.Series(np.linspace(0, DAY_S - 2000, EVENTS_A_DAY))
                copies = events.sample(EVENTS_A_DAY, with_replacement=True, seed=day).with_columns(
                    pl.col("start", "raised", "end") + start_s + later_s,
                    start_unix=pl.col("start") + clock.timestamp() + later_s,
                    event_id=pl.Series([f"e{day}-{number}" for number in range(EVENTS_A_DAY)]),
                    camera=pl.lit("road"),
                )
                put_events(store, copies)
                starts_s = np.linspace(
                    start_s, start_s + DAY_S - 2000, int(track_bytes / KEPT_DAYS / len(chunk))
                )
                add_chunks(store, "road", ((at_s, at_s + 1, chunk) for at_s in starts_s))
        store.execute("UPDATE bookmarks SET last_track_id = ?", (vehicles,))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vehicles", type=int, default=7_000_000)
    parser.add_argument("--track-megabytes", type=float, default=500)
    arguments = parser.parse_args()
    with TemporaryDirectory() as name, MediaServer(scratch := Path(name), "year") as server:
        video, folder = as_camera(scratch / "road.mp4", "scale=480:270,fps=12.5"), scratch / "run"
        (result,) = lanewise.analyze(video, scratch / "analyzed", model="builtin", video=False)
        folder.mkdir()
        register(
            parse_site({"cameras": {"url": server.url("road"), "name": "road"}}), folder, Detector(BUILTIN)
        )
        fill(folder, result, arguments.vehicles, arguments.track_megabytes * 1e6)
        options = "--camera", "road", "--model", "builtin", "--scene", scratch / "analyzed" / "scene.json"
        began_s = time.monotonic()
        with server.camera("road", video), Watcher(folder, server.url("road"), *options) as watcher:
            watcher.wait_until("road", "watching")
            print(f"The first start, which sums every day, took {time.monotonic() - began_s:.1f} s")
            process = psutil.Process(watcher.process.pid)

            def follow(what: str) -> None:
                before = (
                    sum(process.cpu_times()[:2]),
                    watcher.metrics()["lanewise_frames_skipped_total", "road"],
                )
                time.sleep(FOLLOWED_S)
                skipped = watcher.metrics()["lanewise_frames_skipped_total", "road"] - before[1]
                cpu_s = sum(process.cpu_times()[:2]) - before[0]
                print(f"{FOLLOWED_S} s {what}: {cpu_s:.1f} s of CPU, {skipped:.0f} frames skipped")

            time.sleep(10)
            follow("before the verdict")
            verdict = {"event_ids": [f"e{DAYS - 1}-1"], "verdict": "confirmed"}
            answer = httpx.post(
                f"http://{LOOPBACK}:{watcher.port}/api/verdicts", json=verdict, trust_env=False
            )
            print(f"The verdict took {answer.raise_for_status().elapsed.total_seconds():.3f} s")
            follow("after it")
            print(f"events.csv has it: {'confirmed' in (folder / 'events.csv').read_text()}")
            before_bytes, cpu_s, began_s = (
                process.memory_info().rss,
                sum(process.cpu_times()[:2]),
                time.monotonic(),
            )
            peak_bytes = before_bytes
            process.terminate()
            while process.status() != psutil.STATUS_ZOMBIE:
                peak_bytes = max(peak_bytes, process.memory_info().rss)
                time.sleep(0.02)
            took = f"{time.monotonic() - began_s:.1f} s, {sum(process.cpu_times()[:2]) - cpu_s:.1f} s of CPU"
            print(f"Stopping took {took} and {(peak_bytes - before_bytes) / 1e6:.0f} MB more")
            counted = pl.read_csv(folder / "counts.csv")["count"].sum()
            print(f"Exit status {watcher.process.wait()}; {counted:,} vehicles in counts.csv")


if __name__ == "__main__":
    main()
