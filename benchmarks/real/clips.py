"""The real clips and their altered copies, tracked once and kept in build/."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import lanewise
from lanewise.ingest.options import InputOptions
from lanewise.ingest.reading import Reader
from tracepoints.tracks import Tracks

CACHE = Path(__file__).parents[2] / "build" / "real"
#: FFmpeg's filter for each altered copy.
COPIES = {"2fps": "fps=2", "backwards": "reverse", "encoded": "null", "mirrored": "hflip"}
#: Clips that were made or chosen to show an incident. The others are ordinary traffic.
INCIDENTS = {
    "aimetis-shoulder-stop": ("stopped", "pedestrian"),
    "motorway-curve-cyclist": ("pedestrian",),
    "sichuan-motorway-stopped-car": ("stopped",),
    "thai-edited-wrong-way": ("wrong_way",),
}


#: Clips whose faults were studied, and which therefore cannot be held out.
TUNED_ON = (*INCIDENTS, "china-guide-lanes")


@dataclass(frozen=True)
class Clip:
    path: Path
    model: str
    held_out: bool

    @property
    def name(self) -> str:
        return self.path.stem

    def video(self, copy: str = "") -> Path:
        if not copy:
            return self.path
        altered = CACHE / "video" / f"{self.name}.{copy}.mp4"
        if not altered.exists():
            altered.parent.mkdir(parents=True, exist_ok=True)
            draft = altered.with_suffix(".part.mp4")
            encoding = ["-an", "-vf", COPIES[copy], "-c:v", "libx264", "-preset", "veryfast", "-crf", "20"]
            subprocess.run(["ffmpeg", "-y", "-v", "fatal", "-i", self.path, *encoding, draft], check=True)
            draft.rename(altered)
        return altered

    def tracks(self, copy: str = "") -> Tracks:
        """Those that the rules are given. A backwards copy is tracked in the original's place, as with its scene."""
        kept = CACHE / Path(self.model).stem / f"{self.name}.{copy or 'original'}.parquet"
        if not kept.exists():
            scene = lanewise.learn(self.path, model=self.model) if copy == "backwards" else None
            footage = Reader(InputOptions(model=self.model), scene).one_camera([self.video(copy)])
            lanewise.write_tracks(footage.judged, kept)
        return lanewise.read_tracks(kept)


def clips(data: Path, model: str) -> list[Clip]:
    """Every clip that is a file of its own. Each third one, by name, is held out of tuning."""
    paths = sorted(path for path in (data / "video").iterdir() if path.suffix in (".mp4", ".avi", ".mkv"))
    return [
        Clip(path, model, number % 3 == 2 and path.stem not in TUNED_ON) for number, path in enumerate(paths)
    ]
