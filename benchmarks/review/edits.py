"""Time scene saves, evidence and event clips: python -m benchmarks.review.edits SCRATCH."""

import argparse
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

import lanewise
from benchmarks.review.large_run import analysed_demo, repeated
from lanewise.export.kept_footage import keep_footage
from lanewise.export.run_folder import store_results
from lanewise.footage import Footage
from lanewise.progress import Progress
from lanewise.web.server import serve_in_background

VEHICLES = 30_000


@contextmanager
def timed(name: str) -> Iterator[None]:
    began, cpu = time.perf_counter(), time.process_time()
    yield
    print(
        f"{name:40}{time.perf_counter() - began:6.2f} s; CPU {time.process_time() - cpu:6.2f} s", flush=True
    )


@contextmanager
def client_of(folder: Path) -> Iterator[httpx.Client]:
    with serve_in_background(folder) as url, httpx.Client(base_url=url, trust_env=False, timeout=None) as api:
        yield api


def time_saves(demo: lanewise.Result, folder: Path) -> None:
    tracks = repeated(demo, math.ceil(VEHICLES / len(demo.passages)))
    result = lanewise.Result.of(Footage.of_tracks(tracks, "road"), demo.scene)
    store_results(folder, [result], [""], 900)
    with client_of(folder) as api:
        for name, change in ("rename", {"name": "Bus lane"}), ("forbid", {"allowed": False}):
            stored = api.get("api/scene?camera=road").json()
            stored["scene"]["patterns"][0] |= change
            body = {field: stored[field] for field in ("scene", "revision")}
            with timed(f"save, {len(result.passages):,} vehicles: {name}"):
                api.put("api/scene?camera=road", json=body).raise_for_status()


def time_footage(folder: Path) -> None:
    keep_footage(folder, False, Progress())
    with timed("the demo's event clips"):
        keep_footage(folder, None, Progress())
    with client_of(folder) as api:
        event_id = api.get("api/events").json()["events"][0]["event_id"]
        for original in True, False:
            with timed(f"evidence, {'unblurred' if original else 'blurred'}"):
                api.get(
                    f"api/events/{event_id}/evidence.zip", params={"original": original}
                ).raise_for_status()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path, help="where the runs are built")
    scratch = parser.parse_args().scratch.resolve()
    demo = analysed_demo(scratch)
    time_footage(scratch / "demo")
    time_saves(demo, scratch / "edits")


if __name__ == "__main__":
    main()
