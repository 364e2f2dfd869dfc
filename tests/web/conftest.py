import shutil
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from lanewise.web.server import serve_in_background
from tests.web import small_road

#: Only a failure waits this long.
PATIENCE_MS = 60_000


@pytest.fixture(scope="session")
def mp4(tmp_path_factory):
    return small_road.write_video(tmp_path_factory.mktemp("video") / "road.mp4")


@pytest.fixture(scope="session")
def avi(tmp_path_factory):
    return small_road.write_video(tmp_path_factory.mktemp("video") / "road.avi", "mpeg4")


@pytest.fixture
def run(tmp_path, mp4):
    return small_road.make_run(tmp_path / "run", [small_road.video_source(mp4)])


@pytest.fixture
def live(tmp_path):
    return small_road.make_live(tmp_path / "live")


@pytest.fixture
def version1(tmp_path):
    return shutil.copytree(Path(__file__).with_name("version1"), tmp_path / "version1")


@pytest.fixture
def serve():
    """Serves a folder on loopback, and gives a client of it."""
    with ExitStack() as stack:

        def start(folder, **options):
            url = stack.enter_context(serve_in_background(folder, **options))
            return stack.enter_context(httpx.Client(base_url=url, trust_env=False, verify=False, timeout=120))

        yield start


@pytest.fixture
def api(serve, run):
    return serve(run)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("no chromium on PATH: apt-get install chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def visit(serve, browser):
    """Opens a folder's page. The test fails if the console shows an error, or a request leaves the server."""
    contexts, errors = [], []

    def open_page(folder, view="", size=(1100, 700)):
        url = str(serve(folder).base_url) if folder.is_dir() else folder.as_uri()
        contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on(
            "request", lambda sent: sent.url.startswith((url, "data:", "blob:")) or errors.append(sent.url)
        )
        page.goto(url + view)
        return page

    open_page.errors = errors
    yield open_page
    seen = list(errors)
    for context in contexts:
        context.close()
    assert not seen
