"""The options that say how inputs are read, declared once for `analyze`, `learn`, `detect` and `track`."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

from lanewise.cli import options
from tracepoints.errors import InputError

if TYPE_CHECKING:
    from lanewise.ingest.options import InputOptions

Command = Callable[..., None]


def _parsed(
    model: options.Model = None,
    start: options.Start = None,
    time_zone: options.TimeZone = None,
    since: options.Since = None,
    until: options.Until = None,
    camera: options.CameraName = None,
    north: options.North = 0,
    fps: options.Fps = None,
    columns: options.Columns = None,
    units: options.Units = None,
    y_up: options.YUp = False,
    y_down: options.YDown = False,
    cluster: options.Cluster = None,
) -> "InputOptions":
    from lanewise.ingest.options import InputOptions

    if y_up and y_down:
        raise InputError("give either --y-up or --y-down")
    return InputOptions(
        model=model,
        start=options.parse_start(start),
        time_zone=time_zone,
        since=since,
        until=until,
        camera=camera,
        north_deg=north,
        fps=fps,
        columns=options.pairs("--columns", columns),
        units=options.parse_units(units),
        y_axis="up" if y_up else "down" if y_down else None,
        cluster=cluster,
    )


def with_input_options(*left_out: str) -> Callable[[Command], Command]:
    """Give a command those options, but for the ones named. It gets them as one object, its parameter `reading`."""
    shared = {
        name: one for name, one in inspect.signature(_parsed).parameters.items() if name not in left_out
    }

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            reading = _parsed(**{name: given.pop(name) for name in shared})
            command(reading=reading, **given)

        own = [one for one in inspect.signature(command).parameters.values() if one.name != "reading"]
        # Typer reads a command's options from its signature and annotations.
        signature = inspect.Signature([*own, *shared.values()])
        run.__signature__ = signature  # type: ignore[attr-defined]
        run.__annotations__ = {name: one.annotation for name, one in signature.parameters.items()}
        return run

    return decorate
