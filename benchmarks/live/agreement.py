"""Counts and events of the live pipeline beside those of `analyze`, on the same footage and scene.

python -m benchmarks.live.agreement VIDEO... [--model M] [--slowdown 2]
"""

import argparse
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

import lanewise
from testbed.unpaced import unpaced
from vision import VideoFile, load_detector


def totals(folder: Path) -> tuple[Counter[int], Counter[str]]:
    """Vehicles by pattern, and events by kind."""
    counts = pl.read_csv(folder / "counts.csv").group_by("pattern").agg(pl.col("count").sum())
    return Counter(dict(counts.iter_rows())), Counter(pl.read_csv(folder / "events.csv")["kind"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", nargs="+", type=Path)
    parser.add_argument("--model", default="builtin")
    parser.add_argument("--slowdown", type=float, default=1.0)
    arguments = parser.parse_args()
    detector, recorded_sum, live_sum = load_detector(arguments.model), 0, 0
    for path in arguments.videos:
        with TemporaryDirectory() as scratch:
            recorded, live, video = Path(scratch, "recorded"), Path(scratch, "live"), VideoFile(path)
            lanewise.analyze(path, recorded, model=arguments.model, video=False)
            with unpaced(live, video.size, recorded / "scene.json", detector) as camera:
                camera.pipeline.slowdown = arguments.slowdown
                camera.play(video.frames())
            (wanted, wanted_events), (counted, events) = totals(recorded), totals(live)
        recorded_sum, live_sum = recorded_sum + wanted.total(), live_sum + counted.total()
        print(
            f"{path.name}: {counted.total()} live, {wanted.total()} recorded; {dict(events)}, {dict(wanted_events)}"
        )
    print(f"In all: {live_sum} live, {recorded_sum} recorded ({live_sum / recorded_sum - 1:+.1%})")


if __name__ == "__main__":
    main()
