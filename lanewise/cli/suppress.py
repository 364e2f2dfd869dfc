"""`lanewise suppress`."""

from __future__ import annotations

import getpass
import time
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lanewise.cli import options
from tracepoints.errors import InputError

if TYPE_CHECKING:
    from lanewise.store.cameras import Camera
    from lanewise.store.suppressions import Polygon, Suppression


def suppress(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The run folder of `lanewise watch`.")],
    minutes: Annotated[float | None, typer.Option(help="Hold back alerts for this long.")] = None,
    reason: Annotated[str, typer.Option(help="Why, for the log.")] = "",
    camera: Annotated[str | None, typer.Option(metavar="NAME", help="Needed if there are several.")] = None,
    zone: Annotated[
        str | None, typer.Option(help="A zone's name or number in the scene, or corners: 'X,Y X,Y X,Y'.")
    ] = None,
    kind: Annotated[list[str] | None, typer.Option(help="Only events of this kind. Can be repeated.")] = None,
    start: Annotated[
        str | None, typer.Option(metavar="TIME", help="Not now, but at a time like 2026-05-04T22:00.")
    ] = None,
    end: Annotated[int | None, typer.Option(metavar="NUMBER", help="End a suppression now.")] = None,
) -> None:
    """Hold back a live camera's alerts for a time, or list the log of suppressions."""
    from importlib.metadata import entry_points

    from detectors.plugins import RULES
    from lanewise.store import opened
    from lanewise.store.cameras import cameras
    from lanewise.store.suppressions import add_suppression, end_suppression, suppressions

    if minutes is None and (reason or zone or kind or start):
        raise InputError("say for how long, with --minutes")
    kinds = entry_points(group=RULES).names
    if unknown := set(kind or ()) - kinds:
        raise InputError(f"there is no kind {min(unknown)!r}; there are {', '.join(sorted(kinds))}")
    with opened(folder) as store:
        known = {each.name: each for each in cameras(store)}
        if end is not None:
            end_suppression(store, end, getpass.getuser())
        if minutes is not None:
            if not (chosen := known.get(camera or (next(iter(known)) if len(known) == 1 else ""))):
                raise InputError(f"give --camera one of: {', '.join(known)}")
            when = options.parse_start(start)
            when = when and when.replace(tzinfo=when.tzinfo or chosen.zone)
            name, polygon = _zone(folder, chosen, zone) if zone else ("", [])
            add_suppression(
                store,
                chosen.name,
                minutes,
                reason,
                getpass.getuser(),
                zone=name,
                polygon=polygon,
                kinds=kind or (),
                start_unix=when.timestamp() if when else None,
            )
        log = [each for each in reversed(suppressions(store)) if camera in (None, each.camera)]
    print("\n".join(_described(each, known.get(each.camera)) for each in log) or "No suppressions.")


def _zone(folder: Path, camera: Camera, text: str) -> tuple[str, Polygon]:
    from lanewise.cli.edit import parse_points
    from lanewise.export.files import camera_scene
    from patterns.edit import resized

    for number, zone in enumerate(resized(camera_scene(folder, camera), camera.frame_size).zones, 1):
        if text.strip().lower() in (zone.name.lower(), str(number)):
            return zone.name or f"{zone.kind} zone {number}", zone.polygon
    if "," not in text:
        raise InputError(f"the scene of {camera.name} has no zone {text!r}")
    return "", parse_points(text)


def _described(each: Suppression, camera: Camera | None) -> str:
    """In the camera's time zone, as its events are."""
    zone, state = camera.zone if camera else None, each.state_at(time.time())
    start, end = (
        f"{datetime.fromtimestamp(at).astimezone(zone):%Y-%m-%d %H:%M %Z}"
        for at in (each.start_unix, each.end_unix)
    )
    what = ", ".join(filter(None, (each.camera, each.zone, *each.kinds)))
    ended = f", ended by {each.ended_by}" * bool(each.ended_by)
    return f"{each.id:>3}  {state:<9}  {start} to {end}  {what}: {each.reason} ({each.added_by}{ended})"
