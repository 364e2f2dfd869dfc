"""python -m benchmarks.lanes DATA [clustering] [alarms] [paper] [speed]"""

import argparse
from pathlib import Path

from benchmarks.lanes import alarms, clustering, paper, speed

PARTS = {"clustering": clustering, "alarms": alarms, "paper": paper, "speed": speed}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure lane learning and the rules on real tracks.")
    parser.add_argument("data", type=Path, help="the folder that holds tracks/ and mot/")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    options = parser.parse_args()
    for part in options.parts or PARTS:
        PARTS[part].report(options.data)
