"""The lines of a summary that say how the input was understood."""

from collections.abc import Sequence

from lanewise.footage import Footage
from lanewise.ingest.parts import Part
from tracepoints.tracks import YAxis


def assumptions(
    footage: Footage, parts: Sequence[Part], start_given: bool, scene_y: YAxis | None
) -> list[str]:
    lines, first, tracks = [], footage.sources[0], footage.tracks
    if began := first.wall_clock(first.start_s):
        origins = (
            ["--start"] if start_given else dict.fromkeys(part.clock_from for part in parts if part.clock)
        )
        lines.append(f"Starts at {began.isoformat(' ', 'seconds')}, from {' and '.join(origins)}")
    if not any(source.is_video for source in footage.sources):
        y_axis = scene_y or tracks.y_runs
        other = (
            "as the scene says"
            if scene_y
            else f"--y-{'down' if y_axis == 'up' else 'up'} swaps left and right"
        )
        lines.append(f"y is taken to run {y_axis}{f', in {tracks.units}' if tracks.units else ''} ({other})")
    return lines
