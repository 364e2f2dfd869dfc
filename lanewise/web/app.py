"""The application: routes, static files and errors."""

from collections.abc import Sequence
from pathlib import Path

from fastapi import APIRouter, FastAPI
from fastapi.staticfiles import StaticFiles

from lanewise.web.access import Access

STATIC = Path(__file__).with_name("static")


def create_app(
    folder: Path, token: str | None = None, routers: Sequence[APIRouter] = (), names: Sequence[str] = ()
) -> FastAPI:
    app = FastAPI(title="Lanewise", docs_url=None, redoc_url=None)
    app.state.folder = folder.resolve()
    for router in routers:
        app.include_router(router)
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    app.add_middleware(Access, token=token, names=names)
    return app
