"""A week of one camera's tracks, analysed from Parquet and from CSV: `python -m benchmarks.week`."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.command import command_cost, python_cost

VEHICLES, POINTS, WEEK_S, STEP_S = 300_000, 67, 7 * 86_400, 0.1
MOST_CPU_S, MOST_MB = 120, 2000
#: Metres across the road, and the direction, of each lane.
LANES = ((-7.0, -1), (-3.5, -1), (3.5, 1), (7.0, 1))
CHANGING_SHARE = 0.05
KINDS = {
    "boxes": "pixels, with boxes and classes",
    "metres": "metres, with classes and speeds",
}


def write_week(folder: Path, kind: str, vehicles: int) -> None:
    """A motorway at 10 Hz, with its rows in order of time, as a tracker writes them."""
    import numpy as np
    import polars as pl

    random = np.random.default_rng(18)
    lane, direction = np.array(LANES)[np.arange(vehicles) % len(LANES)].T[..., None]
    first = (np.arange(vehicles) + random.uniform(0, 1, vehicles)) * WEEK_S / VEHICLES / STEP_S
    progress = np.linspace(-0.5, 0.5, POINTS)
    to_other_lane = (np.sign(lane) * 10.5 - 2 * lane) * (random.random((vehicles, 1)) < CHANGING_SHARE)
    across = lane + random.normal(0, 0.3, (vehicles, 1)) + to_other_lane * np.clip(2.5 * progress + 0.5, 0, 1)
    across += random.normal(0, 0.03, across.shape)
    along = 100 + direction * progress * random.uniform(120, 140, (vehicles, 1))
    truck = random.random((vehicles, 1)) < 0.15
    places = {"x (m)": across, "y (m)": along}
    if kind == "boxes":
        x, bottom = 640 + 1600 * across / along, 40 + 19_000 / along
        width, height = 1600 * np.where(truck, 2.5, 1.8) / along, 1600 * np.where(truck, 4.2, 2.2) / along
        box = {"left": x - width / 2, "top": bottom - height, "width": width, "height": height}
        places = {"x": x, "y": bottom - width / 4} | box
    columns = {
        "track_id": np.repeat(np.arange(vehicles) + 1, POINTS),
        "time": ((first.round()[:, None] + np.arange(POINTS)) * STEP_S).round(1).ravel(),
        **{name: values.round(2).ravel() for name, values in places.items()},
        "class": pl.Series(["car", "truck"]).gather(np.repeat(truck.astype(int), POINTS)),
    }
    table = pl.DataFrame(columns).sort("time")
    table.write_parquet(folder / f"{kind}.parquet")
    table.write_csv(folder / f"{kind}.csv")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vehicles", type=int, default=VEHICLES)
    vehicles, over = parser.parse_args().vehicles, False
    print("| Tracks | File | CPU, s | Wall, s | Peak, MB |\n|---|---|---|---|---|")
    for kind, description in KINDS.items():
        with TemporaryDirectory() as scratch:
            # In another process, so that this one's memory does not count as the command's.
            making = (
                "from benchmarks.week import *; write_week(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))"
            )
            python_cost("-c", making, scratch, kind, vehicles)
            for suffix in "parquet", "csv":
                cost = command_cost("analyze", Path(scratch, f"{kind}.{suffix}"), "-o", Path(scratch, suffix))
                print(
                    f"| {description} | {suffix} | {cost.cpu_s:.0f} | {cost.wall_s:.0f} | {cost.peak_mb:,.0f} |",
                    flush=True,
                )
                over |= cost.cpu_s > MOST_CPU_S or cost.peak_mb > MOST_MB
    sys.exit(over and f"Over {MOST_CPU_S} s of CPU or {MOST_MB:,} MB")


if __name__ == "__main__":
    main()
