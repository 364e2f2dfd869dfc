"""The whole command on large simulated files: ten million plate reads, and 200,000 GPS trips."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
import typer

from benchmarks.outliers.peak import run_outliers
from benchmarks.outliers.roads import read_roads
from benchmarks.outliers.town import CAMERAS, DAYS, Town

#: Driving is slow to simulate, so these drives are repeated, each time with other misses or other noise.
DRIVES = 25_000


def main(roads: Path, reads: int = 10_000_000, trips: int = 200_000, keep: Path | None = None) -> None:
    """ROADS is porto-roads.osm.gz. Trips join all cameras. The files stay in the folder KEEP, if given."""
    with TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        if not (folder / "fixes.csv").exists():
            write_files(Town(read_roads(roads), 100), folder, reads, trips)
        output = "-o", folder / "scores.csv", "--overwrite"
        run_outliers(folder / "reads.csv", "--cameras", folder / "cameras.csv", *output)
        for method in "path-clustering", "detour":
            run_outliers(folder / "fixes.csv", "--method", method, *output)


def write_files(town: Town, folder: Path, reads: int, trips: int) -> None:
    drives, days = town.drives(DRIVES, CAMERAS), []
    while sum(map(len, days)) < reads:
        later = pl.from_epoch(pl.col("time") + len(days) % 10 * DAYS * 86_400)
        days.append(town.reads(drives).with_columns(pl.col("plate") + f"-{len(days)}", time=later))
    town.cameras().write_csv(folder / "cameras.csv")
    pl.concat(days).head(reads).sort("time").write_csv(
        folder / "reads.csv", datetime_format="%Y-%m-%d %H:%M:%S"
    )
    copies = [
        town.fixes(drives[: trips - done]).with_columns(pl.col("trip_id") + f"-{done // DRIVES}")
        for done in np.arange(0, trips, DRIVES)
    ]
    fixes = pl.concat(copies).with_columns(pl.col("time").cast(pl.Int64))
    fixes.write_csv(folder / "fixes.csv", float_precision=6)
    print(f"{reads:,} reads, and {len(fixes):,} fixes in {trips:,} trips", flush=True)


if __name__ == "__main__":
    typer.run(main)
