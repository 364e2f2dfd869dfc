"""What to call the cameras that a run's files show."""

from collections import Counter
from collections.abc import Sequence

from lanewise.ingest.parts import Part
from lanewise.inputs import printable, stem_of, unused_name
from lanewise.times.wall_clock import without_times


def camera_names(cameras: Sequence[Sequence[Part]]) -> list[str]:
    """Each gets the first of its possible names that no other camera could have."""
    choices = [[printable(name) for name in _choices(parts) if name] or ["camera"] for parts in cameras]
    claims = Counter(name for own in choices for name in {name.lower() for name in own})
    names: list[str] = []
    for own in choices:
        name = next((name for name in own if claims[name.lower()] == 1), own[0])
        names.append(unused_name(name, {taken.lower() for taken in names}))
    return names


def _choices(parts: Sequence[Part]) -> list[str]:
    first = parts[0]
    stem = stem_of(first.path)
    if len(parts) == 1:
        named_inside = first.read and first.read.camera != stem
        return [first.read.camera] if first.read and named_inside else [without_times(stem), stem]
    shared, *others = {without_times(stem_of(part.path)) for part in parts}
    return [first.path.resolve().parent.name, "" if others else shared]
