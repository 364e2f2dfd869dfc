"""`lanewise learn`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lanewise.cli import options
from lanewise.cli.input_options import with_input_options

if TYPE_CHECKING:
    from lanewise.ingest.options import InputOptions


@with_input_options()
def learn(
    reading: "InputOptions",
    inputs: options.Inputs,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help="The scene.json to write.")],
    assignments: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A CSV file to write with each track's pattern, or -1."),
    ] = None,
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A PNG file to draw the scene in.")
    ] = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Learn one camera's patterns, directions and zones."""
    from lanewise.api import assign
    from lanewise.cli.console import ConsoleProgress
    from lanewise.export.files import write_csv
    from lanewise.ingest.reading import Reader
    from lanewise.inputs import input_files
    from lanewise.results import check_orientation, learned_scene
    from lanewise.scenes.file import save_scene
    from lanewise.summary import describe_scene

    options.check_outputs([output, assignments, picture], inputs, overwrite)
    check_orientation(input_files(inputs), reading.y_axis or "down", reading.north_deg)
    console = ConsoleProgress()
    reader = Reader(reading, None, console)
    footage = reader.one_camera(inputs)
    with console.stage("Learning patterns"):
        scene = learned_scene(footage, footage.tracks.y_runs, reading.north_deg)
    save_scene(scene, output)
    if assignments:
        write_csv(assign(footage.tracks, scene), assignments)
    if picture:
        from lanewise.export.pictures import write_scene_picture

        write_scene_picture(picture, footage, scene)
    console.finish([*footage.assumptions, *describe_scene(scene), f"The scene is in {output}"], scene.notices)
