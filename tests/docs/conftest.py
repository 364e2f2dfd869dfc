import os
from contextlib import ExitStack
from functools import cache
from unittest.mock import patch

import pytest

from testbed.camera_footage import ffmpeg
from testbed.servers import LOOPBACK, Broker, MediaServer, Receiver, program
from tests.docs import inputs
from tests.docs.terminal import SECRETS, Terminal


def _need(*names):
    if missing := [name for name in names if not program(name)]:
        pytest.skip(f"needs {' and '.join(missing)}: .ci/run shows how to install them")


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    return tmp_path_factory.mktemp("originals")


@pytest.fixture(scope="module")
def stand_ins(originals):
    """Starts the servers when it is first called."""

    @cache
    def start():
        _need("mediamtx", "mosquitto")
        ffmpeg(
            "-i", inputs.original(originals, "road.mp4"), "-t", 8, "-g", 2, "-bf", 0, originals / "live.mp4"
        )
        server = stack.enter_context(MediaServer(originals, SECRETS["CAMERA_PASSWORD"]))
        stack.enter_context(server.camera("road", originals / "live.mp4"))
        return {
            r"\w+://(.*@)?camera": server.url("road"),
            r"mqtts?://": f"mqtt://{LOOPBACK}:{stack.enter_context(Broker(originals)).port}",
            r"https?://": stack.enter_context(Receiver()).url,
        }

    with ExitStack() as stack:
        yield start


@pytest.fixture
def terminal(originals, stand_ins, tmp_path, monkeypatch):
    _need("ffmpeg", "curl", "sqlite3")
    monkeypatch.chdir(tmp_path)
    settings = {"LANEWISE_MODEL": "builtin", "LANEWISE_CACHE": str(tmp_path / "cache"), "no_proxy": LOOPBACK}
    with patch.dict(os.environ, settings | SECRETS):
        os.environ.pop("LANEWISE_TOKEN", None)
        yield Terminal(originals, stand_ins)
