"""`lanewise detect`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lanewise.cli import options
from lanewise.cli.input_options import with_input_options

if TYPE_CHECKING:
    from lanewise.ingest.options import InputOptions


@with_input_options("north", "y_up", "y_down")
def detect(
    reading: "InputOptions",
    inputs: options.Inputs,
    scene: Annotated[Path, typer.Option(metavar="FILE", help="A scene.json of this view.")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help="The events.csv to write.")],
    overwrite: options.Overwrite = False,
) -> None:
    """Apply the rules of a scene."""
    from lanewise.cli.console import ConsoleProgress
    from lanewise.export.files import write_csv
    from lanewise.ingest.reading import Reader
    from lanewise.results import find_events, fitted_scene
    from lanewise.scenes.file import load_scene
    from lanewise.summary import describe_events
    from lanewise.tables.events import VERDICT_COLUMNS, event_table, events_csv

    options.check_outputs([output], [*inputs, scene], overwrite)
    console, given = ConsoleProgress(), load_scene(scene)
    reader = Reader(reading, given, console)
    footage = reader.one_camera(inputs)
    with console.stage("Applying the rules"):
        used = fitted_scene(footage, given)
        events = find_events(footage.judged, used)
    table = events_csv(event_table(events, footage, used), used, footage.sources, footage.detector)
    # Empty, so that one script or sheet serves this file and a run folder's.
    write_csv(table.with_columns(**dict.fromkeys(VERDICT_COLUMNS)), output)
    console.finish(
        [*footage.assumptions, *describe_events(events), f"The events are in {output}"],
        footage.notices + used.notices,
    )
