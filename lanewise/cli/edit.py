"""`lanewise edit`."""

import getpass
import re
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from tracepoints.errors import InputError


def _repeatable(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text)


def edit(
    path: Annotated[Path, typer.Argument(metavar="SCENE", help="The scene.json to change.")],
    rename: Annotated[list[str] | None, _repeatable("ID=NAME", "Rename a pattern.")] = None,
    flip: Annotated[list[int] | None, _repeatable("ID", "Reverse a pattern's direction.")] = None,
    forbid: Annotated[list[int] | None, _repeatable("ID", "Mark a pattern as not allowed.")] = None,
    allow: Annotated[list[int] | None, _repeatable("ID", "Allow it again.")] = None,
    delete: Annotated[list[int] | None, _repeatable("ID", "Delete a pattern.")] = None,
    zone: Annotated[
        list[str] | None,
        _repeatable("'KIND=X,Y X,Y X,Y...'", "Add a zone: no_change, guide, ignore, waiting or footway."),
    ] = None,
    delete_zone: Annotated[list[int] | None, _repeatable("NUMBER", "Delete a zone, as listed.")] = None,
    confirm_zone: Annotated[
        list[int] | None,
        _repeatable("NUMBER", "Confirm a learned guide zone: lane changes there become violations."),
    ] = None,
    ground_point: Annotated[
        list[str] | None,
        _repeatable("X,Y=EAST,NORTH", "A place and its metres. Four or more replace the calibration."),
    ] = None,
    north: Annotated[float | None, _repeatable("DEGREES", "Clockwise from the picture's top.")] = None,
    history: Annotated[bool, typer.Option("--history", help="List the scene's earlier versions.")] = False,
    restore: Annotated[
        int | None, typer.Option(metavar="VERSION", help="Go back to a version that --history lists.")
    ] = None,
) -> None:
    """List or correct a scene. Each correction can be repeated, and the version before is kept."""
    from lanewise.run.scene_history import history_of
    from lanewise.scenes.file import load_scene, parse_scene
    from lanewise.summary import describe_scene, plural
    from patterns import edit as edits

    if history:
        corrections = rename, flip, forbid, allow, delete, zone, delete_zone, confirm_zone, ground_point
        if any(corrections) or north is not None or restore is not None:
            raise InputError("--history only lists the versions; give it no other option")
        _list_history(path)
        return
    if restore is None:
        scene = original = load_scene(path)
    else:
        with history_of(path) as versions:
            scene = original = versions.scene(restore)
    if north is not None:
        scene = edits.renamed_to_fit(parse_scene(scene.model_dump() | {"north_deg": north}))
    for pattern in flip or ():
        scene = edits.flipped(scene, pattern)
    for number, name in (_sides(text, r"\s*\d+\s*", "ID=NAME") for text in rename or ()):
        scene = edits.changed(scene, int(number), name=name.strip())
    for pattern, allowed in (dict.fromkeys(forbid or (), False) | dict.fromkeys(allow or (), True)).items():
        scene = edits.changed(scene, pattern, allowed=allowed)
    for pattern in delete or ():
        scene = edits.deleted(scene, pattern)
    fields = scene.model_dump()
    if unknown := {*(delete_zone or ()), *(confirm_zone or ())} - set(range(1, len(scene.zones) + 1)):
        raise InputError(f"the scene has no zone {min(unknown)}")
    for position in confirm_zone or ():
        fields["zones"][position - 1]["confirmed"] = True
    fields["zones"] = [
        kept for number, kept in enumerate(fields["zones"], 1) if number not in (delete_zone or ())
    ]
    for kind, points in (_sides(text, r"[\w -]+", "KIND=X,Y X,Y X,Y") for text in zone or ()):
        _check_in_picture(polygon := parse_points(points), scene.frame_size)
        fields["zones"].append({"kind": kind.strip().lower().replace("-", "_"), "polygon": polygon})
    if ground_point:
        pairs = [parse_points(" ".join(_sides(text, "[^=]+", "X,Y=EAST,NORTH"))) for text in ground_point]
        _check_in_picture([pair[0] for pair in pairs], scene.frame_size)
        fields["calibration"] = [dict(zip(("at", "metres", "extra"), pair, strict=False)) for pair in pairs]
    scene = parse_scene(fields)
    if scene != original or restore is not None:
        with history_of(path) as versions:
            versions.replace(scene, f"{getpass.getuser()}, with lanewise edit")
    zones = [
        f"  {number:>3}  {each.kind} {each.name}".rstrip() + " (not confirmed)" * (not each.confirmed)
        for number, each in enumerate(scene.zones, 1)
    ]
    print(*describe_scene(scene), plural(len(zones), "zone"), *zones, sep="\n")


def _check_in_picture(points: list[tuple[float, float]], size: tuple[int, int] | None) -> None:
    for x, y in points:
        if size and not (0 <= x <= size[0] and 0 <= y <= size[1]):
            raise InputError(
                f"{x:g},{y:g} is outside the video's {size[0]}x{size[1]} pixels. scene.png has another size:"
                " read places off its axes"
            )


def _list_history(path: Path) -> None:
    from lanewise.run.scene_history import history_of

    with history_of(path) as history:
        history.catch_up()
        for each in reversed(history.versions()):
            saved = datetime.fromtimestamp(each.saved_unix).astimezone()
            print(f"{each.id:>4}  {saved:%Y-%m-%d %H:%M %Z}  {each.change} ({each.saved_by})")


def _sides(text: str, left: str, form: str) -> tuple[str, str]:
    if not (match := re.fullmatch(f"({left})=(.*\\S.*)", text)):
        raise InputError(f"{text!r} is not of the form {form}")
    return match[1], match[2]


def parse_points(text: str) -> list[tuple[float, float]]:
    try:
        pairs = [point.split(",") for point in re.sub(r"\s*,\s*", ",", text).replace(";", " ").split()]
        return [(float(x), float(y)) for x, y in pairs]
    except ValueError:
        raise InputError(f"{text!r} is not a list of points like 10,20 30.5,40") from None
