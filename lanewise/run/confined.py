"""Paths that stay in the run folder, whatever a store or a link says."""

from pathlib import Path

from tracepoints.errors import InputError


def inside(folder: Path, *parts: str | Path) -> Path:
    """The path with its links followed. Raises InputError if it leaves the folder."""
    try:
        path = folder.joinpath(*parts).resolve()
        if path.is_relative_to(folder.resolve()):
            return path
    except (ValueError, RuntimeError):  # a null byte; a loop of links
        pass
    raise InputError(f"{str(Path(*parts))!r} leads out of the run folder, so it is not read")
