"""A camera's scene.png and annotated.mp4, as files."""

from collections import Counter
from pathlib import Path

import cv2

from lanewise.footage import Footage, Source
from lanewise.progress import Progress
from lanewise.render import Clip, draw_scene, write_annotated
from lanewise.results import Result
from lanewise.scenes.picture import decode_picture
from patterns.ground.calibration import speeds_kmh
from patterns.matching.vehicles import assign_tracks
from patterns.scene.model import Scene
from tracepoints.atomic import atomic_path
from vision.video.part import VideoPart

#: Far more tracks than a picture shows. Matching a week's would take gigabytes.
MOST_DRAWN = 20_000


def write_scene_picture(
    path: Path, footage: Footage, scene: Scene, counts: Counter[int] | None = None
) -> None:
    picture = decode_picture(scene) if footage.picture is None else footage.picture
    notices = list(dict.fromkeys(footage.notices + scene.notices))
    tracks = footage.judged.sample(MOST_DRAWN)
    image = draw_scene(scene, tracks, assign_tracks(tracks, scene), picture, notices, counts)
    with atomic_path(path) as draft:
        draft.write_bytes(cv2.imencode(".png", image)[1])


def write_video(path: Path, result: Result, progress: Progress, blur: bool = False) -> None:
    """Does nothing for a camera that has only track files."""
    videos = [source for source in result.footage.sources if source.is_video and source.path]
    clips = [_clip(source, source.path) for source in videos if source.path]
    if not clips:
        return
    metres = result.scene.metres
    speeds = speeds_kmh(result.tracks, metres) if metres else None
    with (
        progress.stage(f"Annotating {result.camera}", videos[-1].end_s - videos[0].start_s) as advance,
        atomic_path(path) as draft,
    ):
        write_annotated(
            draft, clips, result.scene, result.tracks, result.events, result.notices, advance, speeds, blur
        )


def _clip(source: Source, path: Path) -> Clip:
    from_s, to_s = source.start_s - source.shift_s, source.end_s - source.shift_s
    return Clip(VideoPart(path, from_s, to_s, zero_s=from_s, fps=source.fps), source.start_s, source.offset)
