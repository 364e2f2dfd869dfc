"""Corrections to a scene. Each returns a new scene."""

from collections.abc import Sequence

import numpy as np

from patterns.ground.homography import Ground
from patterns.road.layout import Road
from patterns.road.names import is_learned, pattern_names
from patterns.road.relations import relations
from patterns.scene.model import Pattern, Scene
from patterns.scene.segments import OFF_PATTERN, packed, unpacked
from tracepoints.errors import InputError
from tracepoints.polyline import arc_lengths, even_indices, interpolate, normals, project, smoothed, tangents

#: A merged centre line has this many points, smoothed over the next figure to hide the joins.
MERGED_POINTS, MERGED_WINDOW = 48, 7


def changed(scene: Scene, pattern_id: int, **fields: object) -> Scene:
    """With other values in one pattern's fields, such as `name` or `allowed`."""
    old = scene.pattern(pattern_id)
    patterns = [p.model_copy(update=fields) if p is old else p for p in scene.patterns]
    if fields.keys() <= {"name", "allowed"}:  # no relation depends on these
        return scene.model_copy(update={"patterns": patterns})
    return with_patterns(scene, patterns)


def deleted(scene: Scene, pattern_id: int) -> Scene:
    old = scene.pattern(pattern_id)
    return with_patterns(scene, [pattern for pattern in scene.patterns if pattern is not old])


def flipped(scene: Scene, pattern_id: int) -> Scene:
    """With one pattern running the other way. If its name is still the learned one, it gets one to match."""
    turned = changed(scene, pattern_id, centre=scene.pattern(pattern_id).centre[::-1], against=0)
    name = renamed_to_fit(turned).pattern(pattern_id).name
    taken = any(other.name == name and other.id != pattern_id for other in scene.patterns)
    return changed(turned, pattern_id, name=f"{name}, flipped" if taken else name)


def merged(scene: Scene, kept_id: int, other_id: int) -> Scene:
    """With two patterns as one, which has the id and name of the first.

    Where they run together it lies between them, and is as wide as both. It goes as far as either does.
    """
    kept, other = scene.pattern(kept_id), scene.pattern(other_id)
    if kept is other:
        raise InputError("a pattern cannot be merged with itself")
    short, long = sorted((kept, other), key=lambda pattern: arc_lengths(pattern.line)[-1])
    base, extra = (interpolate(p.line, even_indices(p.line, MERGED_POINTS)) for p in (long, short))
    index, offset = project(extra, base)
    if (interpolate(tangents(base), index) * tangents(extra)).sum() <= 0:
        raise InputError(f"{kept.name} and {other.name} do not run the same way; flip one first")
    before, after = index < 0, index > MERGED_POINTS - 1
    wider, lanes, spread = 1.0, max(kept.lanes, other.lanes), long.spread
    if (beside := ~before & ~after).any():
        order = np.argsort(index[beside])
        gap = np.interp(np.arange(MERGED_POINTS), index[beside][order], offset[beside][order])
        widths = long.widths_along(base)
        if np.median(np.abs(gap) / widths) > 1 / 2:  # side by side, and not two pieces of one lane
            lanes = kept.lanes + other.lanes
        # Between the lines of the outermost lanes.
        outer = [p.outer * p.widths_along(base) for p in (long, short)]
        low, high = np.minimum(-outer[0], gap - outer[1]), np.maximum(outer[0], gap + outer[1])
        wider = float(np.median((high - low - 2 * outer[0]) / widths)) + 1
        spread = max(float(np.median((high - low) / 2 / widths)), long.spread * (lanes == 1)) / wider
        across = normals(base) * ((low + high) / 2)[:, None]
        base, extra = base + across, extra + interpolate(across - normals(base) * gap[:, None], index)
    line = np.concatenate((extra[before], base, extra[after]))
    centre = smoothed(interpolate(line, even_indices(line, MERGED_POINTS)), MERGED_WINDOW)
    return changed(
        deleted(scene, other_id),
        kept_id,
        centre=list(map(tuple, centre.tolist())),
        count=kept.count + other.count,
        width=long.width and long.width * wider,
        spread=spread,
        lanes=lanes,
        tracepoints="",  # they lay along other lines, so the new line votes in their place
        taper=long.taper,
    )


def renamed_to_fit(scene: Scene) -> Scene:
    """After a change of direction: learned names follow it, and those that the user gave stay."""
    if not scene.patterns:
        return scene
    fresh = pattern_names(Road(scene.patterns, scene.ground), scene)
    patterns = [
        pattern.model_copy(update={"name": name}) if is_learned(pattern.name) else pattern
        for pattern, name in zip(scene.patterns, fresh, strict=True)
    ]
    return scene.model_copy(update={"patterns": patterns})


def with_patterns(scene: Scene, patterns: Sequence[Pattern]) -> Scene:
    related = relations(Road(patterns, scene.ground)) if patterns else []
    return scene.model_copy(update={"patterns": list(patterns), "relations": related})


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
    free = unpacked(OFF_PATTERN, scene.tracepoints)
    fields["tracepoints"] = packed(OFF_PATTERN, free["ends"] * scale, vehicle=free["vehicle"])
    for zone in fields["zones"]:
        zone["polygon"] = (zone["polygon"] * scale).tolist()
    for point in fields["calibration"]:
        point["at"] = (point["at"] * scale).tolist()
    if scene.perspective:
        fields["perspective"] = (scene.perspective @ np.linalg.inv(stretch.matrix)).tolist()
    return Scene.model_validate(fields)
