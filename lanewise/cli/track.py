"""`lanewise track`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lanewise.cli import options
from lanewise.cli.input_options import with_input_options
from tracepoints.errors import InputError

if TYPE_CHECKING:
    from lanewise.ingest.options import InputOptions
    from lanewise.progress import Progress
    from tracepoints.files import TrackFile
    from tracepoints.tracks import Floats


@with_input_options("start", "since", "until", "north", "cluster")
def track(
    reading: "InputOptions",
    source: Annotated[
        str,
        typer.Argument(metavar="INPUT", help="A video, a folder of frames, or a detection or track file."),
    ],
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FILE", help=".parquet, .csv, or .txt for MOT.")
    ],
    scene: options.SceneFile = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Write the tracks of a video or of a detection file."""
    from lanewise.cli.console import ConsoleProgress
    from lanewise.inputs import input_files, is_track_file
    from tracepoints.files import check_writable, write_track_file

    check_writable(output)
    options.check_outputs([output], [source, scene], overwrite)
    path, *others = input_files(source)
    if others:
        raise InputError(f"{source} is {len(others) + 1} files; track takes one, and analyze many")
    console = ConsoleProgress()
    file, frame_times = (
        _of_table(path, reading) if is_track_file(path) else _of_video(path, reading, scene, console)
    )
    write_track_file(output, file, frame_times)
    frames = "" if frame_times is None else f" from {len(frame_times):,} frames"
    console.finish([f"{len(file.tracks.ids):,} tracks{frames} are in {output}"], file.notices)


def _of_video(
    path: Path, reading: "InputOptions", scene: Path | None, progress: "Progress"
) -> "tuple[TrackFile, Floats]":
    import lanewise
    from lanewise.ingest.jobs import track_part
    from lanewise.ingest.videos import Videos
    from lanewise.times.wall_clock import in_zone, zone_named
    from tracepoints.files import TrackFile
    from vision.video.part import VideoPart

    # Named through the package, so that a run with no scene does not import the compiled geometry.
    videos = Videos(reading.model, lanewise.load_scene(scene) if scene else None, progress, reading.fps)
    whole = videos.whole(path)
    view = videos.scene_view([whole])
    tracked = track_part(VideoPart(path, fps=whole.fps), videos.detector, view, progress)
    start = in_zone(whole.clock, zone_named(reading.time_zone) if reading.time_zone else None)
    return TrackFile(tracked.tracks, start, tracked.notices, start_from=whole.clock_from), tracked.frame_times


def _of_table(path: Path, reading: "InputOptions") -> "tuple[TrackFile, Floats | None]":
    from lanewise.ingest.track_files import followed, frame_times
    from tracepoints.readers.track_file import read_track_file

    file = followed(read_track_file(path, reading))
    return file, frame_times(file)
