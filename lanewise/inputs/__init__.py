"""From what the user named to a list of files."""

import glob
import os
import re
from collections.abc import Sequence
from pathlib import Path

from lanewise.inputs.run_files import ANNOTATED as ANNOTATED
from lanewise.inputs.run_files import TRACKS, run_folder_of
from tracepoints.errors import InputError
from tracepoints.readers.frame_files import frame_series
from tracepoints.readers.sidecars import SIDECAR
from tracepoints.readers.track_file import READABLE

PathLike = str | os.PathLike[str]
#: What counts as a video inside a folder. A file that is named outright may have any suffix.
VIDEO_SUFFIXES = (
    *(".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".ts", ".mts", ".m2ts", ".mpg", ".mpeg"),
    *(".wmv", ".asf", ".flv", ".ogv", ".3gp", ".dav", ".h264", ".h265", ".264", ".265", ".mjpeg", ".mjpg"),
)
#: With this many numbered pictures, a folder is a video whatever tables lie beside them.
LEAST_FRAMES = 10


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


def input_files(inputs: PathLike | Sequence[PathLike], output: Path | None = None) -> list[Path]:
    """Files in the order given, each once. A folder or a pattern gives its files in the order of their names.

    What a run wrote is left out, unless nothing else is named: a shell may have expanded a pattern. A run's
    tracks may always be named, except beside other input for that same `output` folder.
    """
    named = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    if not (isinstance(named, Sequence) and all(isinstance(name, str | os.PathLike) for name in named)):
        raise InputError(f"file names are needed here, not a {type(inputs).__name__}")
    if not named:
        raise InputError("no input was given")
    files = [file for name in named for file in _files(os.fspath(name))]
    files = [file for file in files if not _is_output(file, output)] or files
    return list({file.resolve(): file for file in files}.values())


def _files(name: str) -> list[Path]:
    path = Path(name).expanduser()
    if "://" in name:
        raise InputError("an input must be a file; for a camera's address, use `lanewise watch`")
    if path.is_dir():
        return _in_folder(path)
    if path.exists():
        return [path]
    matches = map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207  (Path.glob takes no absolute pattern)
    found = _in_order([match for match in matches if match.is_file() or _holds_frames(match)])
    if wanted := found if path.name == TRACKS else _users(found):
        return wanted
    raise InputError(f"{path} {'matches only what a run wrote' if found else 'does not exist'}")


def _in_folder(folder: Path) -> list[Path]:
    found = _in_order([file for file in folder.iterdir() if file.is_file()])
    videos = _users([file for file in found if file.suffix.lower() in VIDEO_SUFFIXES])
    tables = _users(list(filter(is_track_file, found)))
    if not videos and _holds_frames(folder, LEAST_FRAMES if tables else 2):
        return [folder]
    if videos or tables:
        return videos or tables
    if run_folder_of(folder / TRACKS):
        raise InputError(f"{folder} holds only what a run wrote; to use its tracks, name {folder / TRACKS}")
    raise InputError(f"{folder} holds no video, no numbered frames and no track file")


def _holds_frames(path: Path, least: int = LEAST_FRAMES) -> bool:
    return path.is_dir() and any(len(files) >= least for files in frame_series(path))


def _users(files: list[Path]) -> list[Path]:
    return [file for file in files if file.name != ANNOTATED and not run_folder_of(file)]


def _is_output(file: Path, output: Path | None) -> bool:
    folder = run_folder_of(file)
    return folder is not None and (
        file.name != TRACKS or (output is not None and folder.resolve() == output.resolve())
    )


def _in_order(files: list[Path]) -> list[Path]:
    """As people number them: clip2 before clip10."""
    visible = [
        file for file in files if not (file.name.startswith((".", "~$")) or SIDECAR.fullmatch(file.name))
    ]
    return sorted(visible, key=lambda file: re.sub(r"\d+", lambda run: run[0].zfill(20), str(file).lower()))
