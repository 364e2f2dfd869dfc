"""python -m benchmarks.real DATA [motorway] [junctions] [clips] [--held-out] [--interaction DIR] [--model M]"""

import argparse
from pathlib import Path

from benchmarks.real import footage, junctions, motorway
from benchmarks.real.clips import CACHE, clips
from benchmarks.real.sheet import draw_sheets

PARTS = ("motorway", "junctions", "clips")


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Measure alarms on real traffic, and draw a sheet of every one."
    )
    parser.add_argument("data", type=Path, help="the folder that holds motorway/ and video/")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--held-out", action="store_true", help="measure what was kept out of tuning")
    parser.add_argument("--interaction", type=Path, help="the folder with recorded_trackfiles/ and maps/")
    parser.add_argument("--model", default="builtin", help="the detector for the clips")
    options = parser.parse_args()
    held_out = options.held_out
    for part in options.parts or PARTS:
        if part == "motorway":
            alarms = motorway.report(options.data, motorway.HELD_OUT if held_out else motorway.TUNED_ON)
        elif part == "clips":
            alarms = footage.report([c for c in clips(options.data, options.model) if c.held_out == held_out])
        elif options.interaction:
            sites = junctions.HELD_OUT if held_out else junctions.TUNED_ON
            alarms = [
                alarm
                for units in ("metres", None)
                for alarm in junctions.report(options.interaction, sites, units)
            ]
        else:
            print("The junctions need --interaction.")
            continue
        draw_sheets(alarms, sheets := CACHE / "sheets" / f"{part}-{'held-out' if held_out else 'tuned'}")
        print(f"{len(alarms)} alarms are drawn in {sheets}-*.png\n")


if __name__ == "__main__":
    main()
