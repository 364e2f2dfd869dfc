"""Results as data frames, and a scene as a picture."""

from collections.abc import Iterable
from dataclasses import fields
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from detectors.core.events import Event
from patterns.scene.model import Pattern, Scene
from tracepoints.errors import InputError
from tracepoints.files import as_frame
from tracepoints.tracks import Tracks

if TYPE_CHECKING:
    import pandas

Tabular = Tracks | Scene | Iterable[Pattern] | Iterable[Event] | pl.DataFrame
_EVENT_TYPES = dict.fromkeys(("start", "raised", "end", "x", "y", "confidence"), pl.Float64)
_EVENT_TYPES |= {"from_pattern": pl.Int64, "to_pattern": pl.Int64}  # type: ignore[dict-item]


def to_polars(what: Tabular) -> pl.DataFrame:
    """Tracks, a scene's patterns or a list of events, as a table.

    Tracks have a row for each tracepoint, with the columns of a track file. Patterns and events have a row each,
    with their fields as columns: times in seconds, places in the input's coordinates, `centre` a list of [x, y].
    """
    if isinstance(what, pl.DataFrame):
        return what
    if isinstance(what, Tracks):
        return as_frame(what)
    items = what.patterns if isinstance(what, Scene) else list(what) if isinstance(what, Iterable) else [what]
    if isinstance(what, Scene) or (items and all(isinstance(item, Pattern) for item in items)):
        columns = {name: [_plain(getattr(item, name)) for item in items] for name in Pattern.model_fields}
        return pl.DataFrame(columns, strict=False)
    if not all(isinstance(item, Event) for item in items):
        raise InputError(
            f"tracks, a scene, patterns or events become a table, and not a {type(items[0]).__name__}"
        )
    names = [field.name for field in fields(Event) if field.name != "probabilities"]
    columns = {name: [getattr(item, name) for item in items] for name in names}
    blank = dict.fromkeys(("kind", "severity", "sequence"), pl.String)
    return pl.DataFrame(columns, schema_overrides=blank | _EVENT_TYPES, strict=False)


def to_pandas(what: Tabular) -> "pandas.DataFrame":
    """As `to_polars`, for pandas. It also takes the polars tables that `count` and `assign` return."""
    import pandas

    # Column by column, since `DataFrame.to_pandas` needs pyarrow.
    return pandas.DataFrame(
        {
            column.name: column.to_list() if column.dtype.is_nested() else column.to_numpy()
            for column in to_polars(what)
        }
    )


def scene_png(scene: Scene) -> bytes:
    """The scene over its picture, or on a grid, as scene.png shows it."""
    import cv2

    from lanewise.render import draw_scene
    from lanewise.scenes.picture import decode_picture

    nobody = Tracks.from_columns([], [], [])
    image = draw_scene(scene, nobody, np.zeros(0, int), decode_picture(scene), scene.notices)
    return bytes(cv2.imencode(".png", image)[1])


def _plain(value: object) -> object:
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


# Set here, since `patterns` knows nothing of drawing.
Scene._repr_png_ = scene_png  # type: ignore[attr-defined]
