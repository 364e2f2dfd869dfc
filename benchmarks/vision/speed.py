"""Frames a second and memory, beside the peers. Sides take turns, and each keeps its best round."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from benchmarks.vision import peers
from benchmarks.vision.command import Cost, run
from testbed import clips as footage
from vision import VideoFile

#: Each is looped to that many seconds. The first is also the tuned peer's calibration footage.
CLIPS = {
    "detrac-40852-intersection.mp4": 120,
    "jamcam-a13-series/a13-20170914-0917.mp4": 40,
    "motorway-exit-lanes-720p.mp4": 40,
    "city-congestion-1080p-vp9.mp4": 40,
}
#: The peers are timed on the first frames only, which for a loop is the same footage.
TUNED_FRAMES, STOCK_FRAMES = 500, 125


def frame_rates(videos: Path, weights: Path, work: Path, rounds: int) -> Iterator[str]:
    first = videos / next(iter(CLIPS))
    stock, tuned = peers.stock(weights), peers.tuned(weights, first, work / "peer")
    one_frame = footage.encoded([f.bgr() for f in islice(VideoFile(first).frames(), 1)], work / "one.mp4", 25)
    run("track", one_frame, weights)  # converts the model, if need be
    start_up = _best([run("track", one_frame, weights) for _ in range(3 * rounds)])
    yield f"Start-up (`lanewise track` on one frame): {start_up.wall_s:.2f} s\n"
    yield "| Footage | Side | Frames a second | CPU ms a frame | Lanewise is |\n|---|---|---|---|---|"
    for name, seconds in CLIPS.items():
        clip = footage.looped(videos / name, work / Path(name).name, seconds)
        ours = partial(_per_frame, clip, weights, footage.frame_count(clip))
        sides = {"`lanewise track`": partial(ours, "track", start_up)}
        sides["Tuned peer"] = partial(tuned.frame_cost, clip, TUNED_FRAMES)
        if videos / name != first:
            yield from _compared(clip, sides, rounds)
            continue
        yield from _compared(
            clip, sides | {"Stock peer": partial(stock.frame_cost, clip, STOCK_FRAMES)}, rounds
        )
        saving = partial(stock.frame_cost, clip, STOCK_FRAMES, save=True, project=work, exist_ok=True)
        sides = {"`lanewise analyze`": partial(ours, "analyze", start_up), "Stock peer, `save=True`": saving}
        yield from _compared(clip, sides, rounds)


def memory(videos: Path, weights: Path, work: Path, minutes: float) -> Iterator[str]:
    clip = footage.looped(videos / list(CLIPS)[-1], work / "long.mp4", 60 * minutes)
    cost = run("analyze", clip, weights)
    yield f"`lanewise analyze` on {minutes:g} minutes of 1080p: {cost.peak_mb:.0f} MB at most, {cost.wall_s:.0f} s"


def _per_frame(clip: Path, weights: Path, frames: int, command: str, start_up: Cost) -> Cost:
    cost = run(command, clip, weights)
    return Cost((cost.wall_s - start_up.wall_s) / frames, (cost.cpu_s - start_up.cpu_s) / frames)


def _compared(clip: Path, sides: dict[str, Callable[[], Cost]], rounds: int) -> Iterator[str]:
    turns = [[measure() for measure in sides.values()] for _ in range(rounds)]
    costs = [_best(list(each)) for each in zip(*turns, strict=True)]
    size = "{}x{}".format(*VideoFile(clip).size)
    for side, cost in zip(sides, costs, strict=True):
        ratio = "" if cost is costs[0] else f"{cost.wall_s / costs[0].wall_s:.1f} times as fast"
        yield f"| {size} | {side} | {1 / cost.wall_s:.1f} | {1000 * cost.cpu_s:.1f} | {ratio} |"


def _best(costs: list[Cost]) -> Cost:
    return min(costs, key=lambda cost: cost.wall_s)
