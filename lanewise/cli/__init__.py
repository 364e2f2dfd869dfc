"""The `lanewise` command. Each command imports its work only when it runs, so that `--help` is quick."""

import errno
import os
import signal
import sqlite3
import sys

import typer

from lanewise.cli import analyze, detect, edit, learn, outliers, plugins, review, suppress, track, watch
from tracepoints.errors import InputError

app = typer.Typer(
    help="Learn lanes from a fixed traffic camera, and flag lane changes, wrong-way driving and guide-lane "
    "violations. Start with: lanewise demo",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    analyze.demo,
    analyze.analyze,
    track.track,
    learn.learn,
    detect.detect,
    edit.edit,
    watch.watch,
    review.review,
    suppress.suppress,
    watch.export,
    outliers.outliers,
    plugins.plugins,
):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"lanewise {version('lanewise')}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(False, "--version", callback=_print_version, help="Show the version."),
) -> None:
    pass


def main() -> None:
    # As an exit, a request to stop lets drafts be removed and locks be let go. `watch` sets a handler of its own.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="lanewise")
    except Exception as error:
        if not (cause := _cause(error)):
            raise
        sys.exit(f"Error: {' '.join(cause.splitlines())}")
    finally:
        signal.signal(signal.SIGTERM, before)


def _cause(error: Exception) -> str:
    """In the user's words, or nothing if it is a fault of Lanewise's own."""
    code = getattr(error, "sqlite_errorname", "")
    # Polars wraps the system's error in one of its own.
    if code == "SQLITE_FULL" or os.strerror(errno.ENOSPC) in str(error):
        return "the disk is full; make room, and give the command again"
    if code.startswith("SQLITE_IOERR"):
        return "the run's store cannot be written, most likely because its disk is full; make room, and try again"
    return str(error) if isinstance(error, InputError | OSError | sqlite3.OperationalError) else ""
