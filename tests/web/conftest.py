import os
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import httpx
import pytest

from lanewise.web.server import serve_in_background
from tests.web import small_road
from tests.web.pages import PATIENCE_MS, Visits

IN_FIREFOX = os.environ.get("LANEWISE_TEST_BROWSER") == "firefox"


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
    """Chromium, or with LANEWISE_TEST_BROWSER=firefox the installed Firefox, driven by WebDriver BiDi."""
    names = ("firefox-esr", "firefox") if IN_FIREFOX else ("chromium", "chromium-browser")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if IN_FIREFOX else pytest.skip)(f"no browser on PATH: apt-get install {names[0]}")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as driver:
        if IN_FIREFOX:
            quiet = {"browser.download.alwaysOpenPanel": False}  # the panel would take the keys
            yield driver.firefox.launch(
                channel="moz-firefox", executable_path=program, firefox_user_prefs=quiet
            )
        else:
            yield driver.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def visit(browser):
    with closing(Visits(browser)) as visits:
        yield visits
        errors = visits.errors[:]
    assert not errors
