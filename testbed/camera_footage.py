"""The bundled sample, encoded as a camera would send it."""

import json
import subprocess
from pathlib import Path

from testbed.servers import ROOT

SAMPLE = ROOT / "videos" / "sample.mp4"
#: When its wrong-way driver comes into view, already moving.
WRONG_WAY_S: float = next(
    violation["start_s"]
    for violation in json.loads(SAMPLE.with_suffix(".json").read_text())["violations"]
    if violation["kind"] == "wrong_way"
)
#: No reordered frames, and a key frame every second.
LIKE_A_CAMERA = (
    "-c:v",
    "libx264",
    "-preset",
    "veryfast",
    "-bf",
    "0",
    "-force_key_frames",
    "expr:gte(t,n_forced)",
)


def ffmpeg(*arguments: object) -> None:
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-y", *map(str, arguments)], check=True)


def as_camera(target: Path, filters: str = "null", source: Path = SAMPLE, *input_options: object) -> Path:
    ffmpeg(*input_options, "-i", source, "-an", "-vf", filters, *LIKE_A_CAMERA, target)
    return target
