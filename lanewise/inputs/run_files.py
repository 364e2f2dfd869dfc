"""Which files a run wrote, so that they are never taken for input."""

import re
from pathlib import Path

ANNOTATED = "annotated.mp4"
TRACKS = "tracks.parquet"
#: Either is in a run folder before any other file is.
_SIGNS = ("lanewise.sqlite", ".unfinished")
_TABLES = ("events.csv", "counts.csv", "turning.csv", "vehicles.csv", "study.xlsx", "summary.txt", TRACKS)
#: The folders of footage: those of `analyze`, and a camera's under `watch`.
_FOOTAGE = re.compile(r"(clean-video|event-clips|([^/]+/)?media/\d{4}-\d\d-\d\d)/.+")
#: No file of a run lies more folders than this below it.
DEEPEST = 4


def run_folder_of(file: Path) -> Path | None:
    """The run folder whose output the file is. A user's own files may lie in one too."""
    file = file.absolute()
    for folder in file.parents[:DEEPEST]:
        parts = file.relative_to(folder).parts
        ours = (
            (len(parts) == 1 and file.name in _TABLES)
            or (len(parts) <= 2 and file.name == ANNOTATED)
            or _FOOTAGE.fullmatch("/".join(parts))
        )
        if ours and any((folder / sign).exists() for sign in _SIGNS):
            return folder
    return None


def would_be_written(file: Path, folder: Path) -> bool:
    """Whether a run into that folder replaces the file."""
    return file.resolve().parent == folder.resolve() and file.name in (*_TABLES, ANNOTATED)
