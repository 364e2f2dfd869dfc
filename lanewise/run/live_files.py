"""The files that `watch` keeps in a camera's folder, beside scene.json. Each is replaced atomically.

`watch` reads scene.json again within a second or two of any change.
"""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from pydantic import TypeAdapter

from tracepoints.atomic import atomic_path

#: A clean frame, about once a second while pictures come, and what is in it.
LATEST_PICTURE, LATEST = "latest.jpg", "latest.json"
#: What relearning would change, told in its `notices`. To accept it, move it onto scene.json; to refuse it,
#: delete it.
PROPOSED_SCENE = "proposed-scene.json"


@dataclass(frozen=True)
class LiveBox:
    track_id: int
    label: str
    box: tuple[float, float, float, float]
    """Left, top, width and height, in a picture of `frame_size`."""
    event: str | None = None
    """The kind of the violation that it is committing."""


@dataclass(frozen=True)
class Latest:
    time_s: float
    """On the camera's timeline."""
    time_unix: float
    frame_size: tuple[int, int]
    """The JPEG may be smaller."""
    offset: tuple[float, float]
    """Add it to the scene's coordinates to draw them on this frame."""
    boxes: list[LiveBox]


_LATEST = TypeAdapter(Latest)


def write_latest(camera_folder: Path, jpeg: bytes, latest: Latest) -> None:
    for name, content in (LATEST_PICTURE, jpeg), (LATEST, json.dumps(asdict(latest)).encode()):
        with atomic_path(camera_folder / name) as draft:
            draft.write_bytes(content)


def read_latest(camera_folder: Path) -> Latest | None:
    """What latest.jpg shows, or None before the first frame."""
    try:
        return _LATEST.validate_json((camera_folder / LATEST).read_bytes())
    except (FileNotFoundError, ValueError):
        return None
