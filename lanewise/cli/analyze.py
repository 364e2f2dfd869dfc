"""`lanewise analyze` and `lanewise demo`."""

import shlex
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lanewise.cli import options
from lanewise.cli.input_options import with_input_options

if TYPE_CHECKING:
    from lanewise.ingest.options import InputOptions


@with_input_options()
def analyze(
    reading: "InputOptions",
    inputs: options.Inputs,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="DIR", help="The run folder to write.")],
    scene: options.SceneFile = None,
    no_video: Annotated[bool, typer.Option("--no-video", help="Leave out annotated.mp4.")] = False,
    blur: Annotated[
        bool, typer.Option("--blur", help="In annotated.mp4, blur all but the offenders.")
    ] = False,
    clean_video: Annotated[
        bool | None,
        typer.Option(
            "--clean-video/--no-clean-video",
            help="Keep the whole videos in the run folder, or no footage. [default: the events' clips]",
            show_default=False,
        ),
    ] = None,
    bin_minutes: Annotated[int, typer.Option(help="The length of a bin in counts.csv.")] = 15,
    overwrite: options.Overwrite = False,
) -> None:
    """Find patterns, events and counts, and annotate the video."""
    own = {"video": not no_video, "blur": blur, "clean_video": clean_video, "bin_minutes": bin_minutes}
    _run(inputs, output, scene=scene, overwrite=overwrite, **own, **vars(reading))


def _run(inputs: list[str], output: Path, **settings: Any) -> None:
    import lanewise
    from lanewise.cli.console import ConsoleProgress
    from lanewise.summary import describe_result

    console = ConsoleProgress()
    results = lanewise.analyze(inputs, output, progress=console, **settings)
    lines = [line for result in results for line in describe_result(result)]
    console.finish(
        [*lines, f"Results are in {output}. To review them: lanewise review {shlex.quote(str(output))}"],
        (notice for result in results for notice in result.notices),
    )


def demo(
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="DIR", help="The run folder. [default: lanewise-demo]"),
    ] = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Analyze the bundled sample, with no download."""
    from importlib.resources import files

    folders = (Path("lanewise-demo" + f"-{number}" * (number > 1)) for number in count(1))
    output = output or next(folder for folder in folders if overwrite or not folder.exists())
    _run([str(files("videos") / "sample.mp4")], output, model="builtin", overwrite=overwrite)
