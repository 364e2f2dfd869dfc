"""Running the page's server."""

import asyncio
import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import httpx
import uvicorn
from fastapi import APIRouter, FastAPI

from lanewise.store import opened
from lanewise.store.event_index import event_index
from lanewise.web.access import check_binding
from lanewise.web.app import create_app
from tracepoints.errors import InputError

#: How long a stop waits for a browser that is still fetching video.
GRACE_S = 1


@contextmanager
def serve_in_background(
    folder: Path,
    host: str = "127.0.0.1",
    port: int = 0,
    token: str | None = None,
    routers: Sequence[APIRouter] = (),
    names: Sequence[str] = (),
) -> Iterator[str]:
    """Serve a run folder from a thread, and yield the page's URL, which never holds the token.

    Port 0 takes any free one. `routers` add routes behind the same checks; a program sends the token as
    `Authorization: Bearer`. `names` are further host names to answer to, such as a proxy's.
    """
    check_binding(host, token)
    with opened(folder) as store:
        event_index(store)  # so that the first page is as quick as any
    app = create_app(folder, token, routers, [host, *names])
    config = uvicorn.Config(
        app, ws="none", lifespan="off", log_config=None, access_log=False, timeout_graceful_shutdown=GRACE_S
    )
    server = uvicorn.Server(config)

    def serve() -> None:
        asyncio.run(_warm_up(app, token))
        server.run([listener])

    with _listening(host, port) as listener:
        thread = threading.Thread(target=serve, name="review page", daemon=True)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        url = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/"
        app.state.run.exporter.soon()  # the last server may have been killed with exports due
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()
            app.state.run.close()


async def _warm_up(app: FastAPI, token: str | None) -> None:
    """FastAPI builds its routes at the first request, which need not be a person's. This opens no connection."""
    headers = {b"Authorization": f"Bearer {token}".encode(errors="replace")} if token else {}
    transport = httpx.ASGITransport(app, raise_app_exceptions=False)
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost", trust_env=False) as client:
        for path in "/", "/api/run":
            await client.get(path, headers=headers)


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on {host} port {port}: {error}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # else each small answer waits 40 ms
    return listener
