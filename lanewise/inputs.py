"""From what the user named to a list of files."""

import glob
import os
import re
from collections.abc import Sequence
from pathlib import Path

from tracepoints.errors import InputError
from tracepoints.readers.sidecars import SIDECAR
from tracepoints.readers.track_file import READABLE
from tracepoints.tracks import YAxis as YAxis

PathLike = str | os.PathLike[str]
#: What counts as a video inside a folder. A file that is named outright may have any suffix.
VIDEO_SUFFIXES = (
    *(".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".ts", ".mts", ".m2ts", ".mpg", ".mpeg"),
    *(".wmv", ".asf", ".flv", ".ogv", ".3gp", ".dav", ".h264", ".h265", ".264", ".265", ".mjpeg"),
)
ANNOTATED = "annotated.mp4"


def is_track_file(path: Path) -> bool:
    return path.name.lower().endswith(READABLE)


def stem_of(path: Path) -> str:
    """Without both suffixes of a name such as monday.csv.gz."""
    return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem


def printable(text: str) -> str:
    """A file's name may hold bytes that are no text, and that cannot be written as UTF-8."""
    return text.encode(errors="replace").decode()


def unused_name(name: str, taken: set[str]) -> str:
    names = (name if number == 1 else f"{name}-{number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if name.lower() not in taken)


def input_files(inputs: PathLike | Sequence[PathLike]) -> list[Path]:
    """Files in the order given, each once. A folder or a pattern gives its files in the order of their names."""
    named = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    if not (isinstance(named, Sequence) and all(isinstance(name, str | os.PathLike) for name in named)):
        raise InputError(f"file names are needed here, not a {type(inputs).__name__}")
    if not named:
        raise InputError("no input was given")
    files = [file for name in named for file in _files(os.fspath(name))]
    return list({file.resolve(): file for file in files}.values())


def _files(name: str) -> list[Path]:
    path = Path(name).expanduser()
    if "://" in name:
        raise InputError("an input must be a file; for a camera's address, use `lanewise watch`")
    if path.is_dir():
        found = _in_order([file for file in path.iterdir() if file.is_file() and file.name != ANNOTATED])
        videos = [file for file in found if file.suffix.lower() in VIDEO_SUFFIXES]
        if chosen := videos or list(filter(is_track_file, found)):
            return chosen
        raise InputError(f"{path} holds no video and no track file")
    if path.exists():
        return [path]
    matches = glob.glob(str(path), recursive=True)  # noqa: PTH207  (Path.glob takes no absolute pattern)
    if matched := _in_order([Path(match) for match in matches if Path(match).is_file()]):
        return matched
    raise InputError(f"{path} does not exist")


def _in_order(files: list[Path]) -> list[Path]:
    """As people number them: clip2 before clip10."""
    visible = [
        file for file in files if not (file.name.startswith((".", "~$")) or SIDECAR.fullmatch(file.name))
    ]
    return sorted(visible, key=lambda file: re.sub(r"\d+", lambda run: run[0].zfill(20), str(file).lower()))
