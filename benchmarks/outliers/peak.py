"""Time and memory of the command as a user runs it."""

import os
import subprocess
import sys
import time


def run_outliers(*arguments: object) -> None:
    """Print the wall time, the CPU time and the peak memory of `lanewise outliers`, start-up included."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "lanewise", "outliers", *map(str, arguments)])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("lanewise outliers failed")
    wall_s, cpu_s = time.perf_counter() - began, usage.ru_utime + usage.ru_stime
    print(
        f"=> {wall_s:.0f} s, {cpu_s:.0f} s of CPU, {usage.ru_maxrss * 1024 / 1e9:.2f} GB at most", flush=True
    )
