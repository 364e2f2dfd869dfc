"""Files that appear whole or not at all."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def atomic_path(target: Path) -> Iterator[Path]:
    """Yield a hidden path beside `target`, with its suffix, that replaces `target` if the block succeeds."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.stem}.{os.getpid()}.part{target.suffix}")
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def remove_stale_drafts(folder: Path) -> None:
    """Those that a process left in the folder when it was killed."""
    for draft in folder.glob(".*.part*"):
        if (match := re.fullmatch(r"\..+\.(\d{1,9})\.part(\.\w+)?", draft.name)) and not _is_running(
            int(match[1])
        ):
            with suppress(OSError):
                draft.unlink()


def _is_running(pid: int) -> bool:
    if os.name != "posix":  # there, asking would end the process, and a draft in use cannot be deleted anyway
        return False
    try:
        os.kill(pid, 0)
    except OSError as error:
        return not isinstance(error, ProcessLookupError)
    return pid != os.getpid()  # in a container, every run has the same number
