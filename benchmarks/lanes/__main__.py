"""python -m benchmarks.lanes DATA [clustering] [alarms] [speed]"""

import argparse
from pathlib import Path

from benchmarks.lanes import alarms, clustering, speed

PARTS = {"clustering": clustering, "alarms": alarms, "speed": speed}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure lane learning and the rules on real tracks.")
    parser.add_argument("data", type=Path, help="the folder that holds tracks/ and mot/")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    options = parser.parse_args()
    for part in options.parts or PARTS:
        PARTS[part].report(options.data)
