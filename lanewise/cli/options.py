"""Arguments and options that commands share."""

import re
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from tracepoints.atomic import remove_stale_drafts
from tracepoints.errors import InputError

Inputs = Annotated[
    list[str], typer.Argument(metavar="INPUT...", help="Videos, track files or folders of them.")
]
Model = Annotated[
    str | None,
    typer.Option(
        "--model",
        metavar="MODEL",
        help="A checkpoint's path, a hub name, or builtin, which needs no download. Also read from LANEWISE_MODEL.",
    ),
]
SceneFile = Annotated[Path | None, typer.Option("--scene", metavar="FILE", help="A scene.json of this view.")]
Fps = Annotated[
    float | None,
    typer.Option(
        "--fps", help="The rate of frames that have no times: in a track file, a folder or a raw stream."
    ),
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--columns", metavar="ROLE=NAME,...", help="Columns that are not recognised, such as time=Zeit."
    ),
]
Units = Annotated[
    str | None,
    typer.Option(
        "--units", metavar="metres|feet|pixels", help="Of a track file's x and y. Lengths give speeds."
    ),
]
Start = Annotated[
    str | None,
    typer.Option(
        "--start", metavar="TIME", help="The wall-clock time of second 0, such as 2026-05-04T07:30+02:00."
    ),
]
TimeZone = Annotated[
    str | None,
    typer.Option(
        "--time-zone", "--timezone", metavar="NAME", help="Of times that give none, such as Europe/Rome."
    ),
]
Since = Annotated[
    str | None,
    typer.Option("--from", metavar="TIME", help="Begin here: 90, 1m30s, 7:30pm or 2026-05-04T19:30."),
]
Until = Annotated[str | None, typer.Option("--to", metavar="TIME", help="End here.")]
CameraName = Annotated[
    str | None,
    typer.Option(
        "--camera", metavar="NAME", help="The camera's name. It also picks one from a run's tracks.parquet."
    ),
]
YUp = Annotated[
    bool,
    typer.Option("--y-up", help="A track file's y runs up, as on a map. The default for metres and feet."),
]
YDown = Annotated[
    bool, typer.Option("--y-down", help="It runs down, as in a picture. The default otherwise.")
]
North = Annotated[
    float,
    typer.Option("--north", metavar="DEGREES", help="Where north lies, clockwise from the picture's top."),
]
Cluster = Annotated[
    str | None,
    typer.Option(
        "--cluster",
        metavar="ADDRESS",
        help="Spread the work over the Ray cluster whose head is at HOST:PORT.",
    ),
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace earlier output.")]
Host = Annotated[str, typer.Option(metavar="ADDRESS", help="Any but loopback needs a token.")]
Token = Annotated[
    str | None, typer.Option(envvar="LANEWISE_TOKEN", help="The password of the page and its API.")
]
AllowHost = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="A further host name to answer to.")
]
HOST, PORT = "127.0.0.1", 8750


def parse_start(text: str | None) -> datetime | None:
    try:
        return datetime.fromisoformat(text.strip().upper()) if text else None
    except ValueError:
        raise InputError(f"--start {text} is not a time like 2026-05-04T07:30+02:00") from None


def pairs(option: str, texts: list[str] | None) -> dict[str, str]:
    """A comma parts two pairs only if a name and = follow it, so a value may hold one."""
    found = {}
    for item in (item for text in texts or () for item in re.split(r",\s*(?=[\w-]+\s*=)", text)):
        name, equals, value = item.partition("=")
        if not equals:
            raise InputError(f"{option} {item}: expected NAME=VALUE")
        found[name.strip().lower()] = value.strip()
    return found


def parse_units(text: str | None) -> Any:
    spellings = {"meters": "metres", "m": "metres", "ft": "feet", "px": "pixels"}
    return text and spellings.get(text.lower(), text.lower())


def check_outputs(
    outputs: Sequence[Path | None], inputs: Sequence[str | Path | None], overwrite: bool
) -> None:
    """Refuse, before any work, files that would replace an input, each other, or another file unasked."""
    taken = {Path(name).resolve() for name in inputs if name}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise InputError(f"{path} is named twice; an output needs a file of its own")
        taken.add(path.resolve())
        _check_output(path, overwrite)
        remove_stale_drafts(path.parent)


def _check_output(path: Path, overwrite: bool) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder, where a file's name is needed")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not an ordinary file")
    if path.exists() and path.stat().st_size and not overwrite:
        raise InputError(f"{path} already exists; choose another name, or add --overwrite")
