"""How long jobs tell their caller what is going on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

#: Given the seconds of footage and the frames that are done.
Advance = Callable[[float, int], None]


class Progress:
    """Silent. The command line overrides both methods."""

    def notice(self, text: str) -> None:
        """Something that the user should know now, such as a download."""

    @contextmanager
    def stage(self, title: str, total_s: float | None = None) -> Iterator[Advance]:
        """One stage of the job, over that many seconds of footage."""
        yield lambda seconds, frames: None
