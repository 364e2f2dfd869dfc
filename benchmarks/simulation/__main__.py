"""Score Lanewise on a split: python -m benchmarks.simulation [tune|report] [--mistakes] [--no-boxes]"""

import argparse
from dataclasses import replace

import lanewise
from benchmarks.simulation import Case, Score, Tally, cases, score
from benchmarks.simulation.catalogue import SPLITS
from benchmarks.simulation.scoring import KINDS
from tracepoints.footprint import ground_points

#: The kinds with a target; the others appear only in the totals.
JUDGED = KINDS[:4]


def evaluate(case: Case, boxes: bool = True) -> Score:
    """Learn the scene from the case's own tracks, offenders included, then apply it to them."""
    tracks = case.tracks if case.tracks.box is None else replace(case.tracks, xy=ground_points(case.tracks))
    tracks = tracks if boxes else replace(case.tracks, box=None)
    scene = lanewise.learn(tracks, y_axis=case.y_axis)
    counted = dict(lanewise.count(tracks, scene).select("track_id", "pattern").iter_rows())
    return score(case, lanewise.detect(tracks, scene), counted)


def print_case(name: str, result: Score, mistakes: bool) -> None:
    tallies = [result.kinds[kind] for kind in JUDGED]
    cells = "".join(f"{f'{t.found}/{t.observable} +{len(t.false_alarms)}':>14}" for t in tallies)
    late = len(result.kinds["wrong_way"].late)
    print(
        f"{name:24}{cells}{late:6}{result.vehicles:10}{result.count_error:+8.1%}{result.movement_error:13.1%}"
    )
    for tally in result.kinds.values() if mistakes else ():
        for verdict, found in ("missed", tally.misses), ("late", tally.late), ("false", tally.false_alarms):
            for kind, track_id, time, x, y, note in found:
                print(f"    {verdict} {kind}: track {track_id} at {time:.1f} s ({x:.0f}, {y:.0f}) {note}")


def print_totals(results: list[Score]) -> None:
    print(f"\n{'':14}observable  found  false  precision  recall  in time  unobservable")
    for kind in KINDS:
        t = sum((result.kinds[kind] for result in results), Tally())
        timely = f"{t.timely_recall:.3f}" if kind == "wrong_way" else ""
        print(
            f"{kind:14}{t.observable:10}{t.found:7}{len(t.false_alarms):7}{t.precision:11.3f}{t.recall:8.3f}"
            f"{timely:>9}{t.unobservable:8} {t.unobservable_share:5.0%}"
        )
    vehicles = sum(result.vehicles for result in results)
    total = sum(abs(result.counted - result.vehicles) for result in results) / vehicles
    movement = sum(result.movement_error * result.vehicles for result in results) / vehicles
    print(f"\nAbsolute count error over {vehicles} vehicles: {total:.1%} by case, {movement:.1%} by movement")


def main() -> None:
    parser = argparse.ArgumentParser(description="Score Lanewise on simulated traffic.")
    parser.add_argument("split", nargs="?", choices=list(SPLITS), default="tune")
    parser.add_argument("--mistakes", action="store_true", help="list every miss, late alarm and false alarm")
    parser.add_argument(
        "--no-boxes", action="store_true", help="give only the middle of each box's bottom edge"
    )
    options = parser.parse_args()
    kinds = "".join(f"{kind:>14}" for kind in JUDGED)
    print(f"{'found/true +false':24}{kinds}  late  vehicles   count  by movement")
    results = []
    for case in cases(options.split):
        results.append(evaluate(case, not options.no_boxes))
        print_case(case.name, results[-1], options.mistakes)
    print_totals(results)


if __name__ == "__main__":
    main()
