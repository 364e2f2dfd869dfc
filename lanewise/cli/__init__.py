"""The `lanewise` command. Each command imports its work only when it runs, so that `--help` is quick."""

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
    try:
        app(prog_name="lanewise")
    except (InputError, OSError, sqlite3.OperationalError) as error:
        sys.exit(f"Error: {' '.join(str(error).splitlines())}")
