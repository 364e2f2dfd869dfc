"""Corrections to a scene. Each returns a new scene."""

from collections.abc import Sequence

import numpy as np

from patterns.ground import Ground
from patterns.names import pattern_names
from patterns.road import Road
from patterns.scene import Pattern, Scene
from tracepoints.polyline import interpolate, project


def changed(scene: Scene, pattern_id: int, **fields: object) -> Scene:
    """With other values in one pattern's fields, such as `name` or `allowed`."""
    old = scene.pattern(pattern_id)
    return with_patterns(scene, [p.model_copy(update=fields) if p is old else p for p in scene.patterns])


def deleted(scene: Scene, pattern_id: int) -> Scene:
    old = scene.pattern(pattern_id)
    return with_patterns(scene, [pattern for pattern in scene.patterns if pattern is not old])


def flipped(scene: Scene, pattern_id: int) -> Scene:
    """With one pattern running the other way."""
    return renamed_to_fit(scene, changed(scene, pattern_id, centre=scene.pattern(pattern_id).centre[::-1]))


def renamed_to_fit(before: Scene, after: Scene) -> Scene:
    """After a change of direction: learned names follow it, and those that the user gave stay."""
    old, new = (pattern_names(Road(scene.patterns, scene.ground), scene) for scene in (before, after))
    patterns = [
        pattern.model_copy(update={"name": fresh}) if pattern.name == learned else pattern
        for pattern, learned, fresh in zip(after.patterns, old, new, strict=True)
    ]
    return after.model_copy(update={"patterns": patterns})


def with_patterns(scene: Scene, patterns: Sequence[Pattern]) -> Scene:
    relations = Road(patterns, scene.ground).relations() if patterns else []
    return scene.model_copy(update={"patterns": list(patterns), "relations": relations})


def resized(scene: Scene, size: tuple[int, int] | None) -> Scene:
    """The same view at another resolution."""
    if size is None or scene.frame_size is None or scene.frame_size == size:
        return scene
    scale = np.divide(size, scene.frame_size)
    stretch = Ground(np.diag([*scale, 1]))
    fields = scene.model_dump()
    fields["frame_size"] = size
    for pattern, written in zip(scene.patterns, fields["patterns"], strict=True):
        wider = stretch.across(pattern.line)
        taper = np.array(pattern.taper or np.c_[pattern.line, np.ones(len(wider))])
        factors = interpolate(wider, project(taper[:, :2], pattern.line)[0]) / np.median(wider)
        written["centre"] = (pattern.line * scale).tolist()
        if pattern.width:
            written["width"] = pattern.width * float(np.median(wider))
            written["taper"] = np.c_[taper[:, :2] * scale, taper[:, 2] * factors].tolist()
    for zone in fields["zones"]:
        zone["polygon"] = (zone["polygon"] * scale).tolist()
    for point in fields["calibration"]:
        point["at"] = (point["at"] * scale).tolist()
    if scene.perspective:
        fields["perspective"] = (scene.perspective @ np.linalg.inv(stretch.matrix)).tolist()
    return Scene.model_validate(fields)
