"""`lanewise review`."""

import signal
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from lanewise.cli import options


def review(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A run folder, finished or live.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = options.PORT,
    host: options.Host = options.HOST,
    token: options.Token = None,
    allow_host: options.AllowHost = None,
) -> None:
    """Review events, edit the scene and see counts in a browser."""
    from lanewise.web.server import serve_in_background

    for name in "SIGTERM", "SIGHUP":  # Windows has no SIGHUP, and nohup sets it to be ignored
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with (
        serve_in_background(folder, host, port, token, names=allow_host or ()) as url,
        suppress(KeyboardInterrupt),
    ):
        print(f"Open {url}{' and sign in with the token' * bool(token)}\nPress Ctrl+C to stop.", flush=True)
        while True:
            time.sleep(3600)
