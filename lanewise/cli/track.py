"""`lanewise track`."""

from pathlib import Path
from typing import Annotated

import typer

from lanewise.cli import options


def track(
    video: Annotated[str, typer.Argument(metavar="VIDEO", help="Any file that FFmpeg reads.")],
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FILE", help=".parquet, .csv, or .txt for MOT.")
    ],
    scene: options.SceneFile = None,
    model: options.Model = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Write a video's tracks."""
    import lanewise
    from lanewise.cli.console import ConsoleProgress
    from lanewise.ingest.jobs import track_part
    from lanewise.ingest.videos import Videos
    from lanewise.inputs import input_files
    from tracepoints.files import TrackFile, check_writable, write_track_file
    from vision.video.part import VideoPart

    check_writable(output)
    options.check_outputs([output], [video, scene], overwrite)
    path, *others = input_files(video)
    if others:
        raise lanewise.InputError(f"{video} is {len(others) + 1} files; track takes one, and analyze many")
    console = ConsoleProgress()
    videos = Videos(model, lanewise.load_scene(scene) if scene else None, console)
    whole = videos.whole(path)
    view = videos.scene_view([whole])
    tracked = track_part(VideoPart(path), videos.detector, view, console)
    write_track_file(
        output,
        TrackFile(tracked.tracks, whole.clock, tracked.notices),
        tracked.frame_times,
    )
    console.finish(
        [f"{len(tracked.tracks.ids):,} tracks from {len(tracked.frame_times):,} frames are in {output}"]
    )
