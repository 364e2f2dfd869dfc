"""scene.json: laid out for people to edit, and validated on load."""

import json
import math
import re
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from lanewise.inputs import PathLike
from patterns.scene.model import Scene
from tracepoints.atomic import atomic_path
from tracepoints.errors import InputError

SCENE = "scene.json"
#: No scene is a tenth of this.
LARGEST_BYTES = 50_000_000
#: Places are written to this many digits of a lane's width.
LANE_DIGITS = 4


def load_scene(path: PathLike) -> Scene:
    """Read and check a scene. Raises InputError, naming the field at fault."""
    path = Path(path)
    if not path.is_file():
        raise InputError(f"the scene {path} does not exist")
    if path.stat().st_size > LARGEST_BYTES:
        raise InputError(f"{path} is no scene: it is larger than {LARGEST_BYTES // 10**6} MB")
    try:
        return parse_scene(json.loads(path.read_bytes()))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def given_scene(scene: Scene | PathLike) -> Scene:
    return scene if isinstance(scene, Scene) else load_scene(scene)


def parse_scene(fields: Any) -> Scene:
    """A scene from its decoded JSON."""
    if not isinstance(fields, dict) or "patterns" not in fields:
        raise InputError('this is no scene: it has no "patterns"')
    try:
        return Scene.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        where = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"])
        cause = first["msg"].removeprefix("Value error, ")
        raise InputError(f"{where[1:]}: {cause}" if where else cause) from None


def save_scene(scene: Scene, path: PathLike) -> None:
    """Write a scene, replacing any file of that name."""
    text = json.dumps(_fields(parse_scene(scene.model_dump())), indent=2, ensure_ascii=False)
    # Only layout holds a real line break: one inside a name is escaped.
    text = re.sub(r"\[\n[-+\d\s.,eE\[\]]*\]", lambda numbers: json.dumps(json.loads(numbers[0])), text)
    with atomic_path(Path(path)) as draft:
        draft.write_text(text + "\n", encoding="utf-8")


def as_saved(scene: Scene) -> Scene:
    """The scene as it would load, so that a run and a later one with its scene.json agree exactly."""
    return parse_scene(_fields(scene))


def _fields(scene: Scene) -> dict[str, Any]:
    fields = scene.model_dump(mode="json")
    if not scene.patterns:
        return fields
    narrowest = min(pattern.widths_along(pattern.line).min() for pattern in scene.patterns)
    digits = LANE_DIGITS - 1 - math.floor(math.log10(narrowest))
    for pattern in fields["patterns"]:
        pattern["centre"] = np.round(pattern["centre"], digits).tolist()
        pattern["taper"] = [
            [round(x, digits), round(y, digits), _short(factor)] for x, y, factor in pattern["taper"]
        ]
        pattern["width"], pattern["lanes_per_s"] = _short(pattern["width"]), _short(pattern["lanes_per_s"])
    for zone in fields["zones"]:
        zone["polygon"] = np.round(zone["polygon"], digits).tolist()
    return fields


def _short(value: float | None) -> float | None:
    return value and float(f"{value:.{LANE_DIGITS}g}")
