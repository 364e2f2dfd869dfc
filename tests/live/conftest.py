import pytest

import lanewise
from testbed.camera_footage import SAMPLE, as_camera, ffmpeg
from testbed.servers import program
from vision import VideoFile


def _need(*names):
    if missing := [name for name in names if not program(name)]:
        pytest.skip(f"needs {' and '.join(missing)}: .ci/run shows how to install them")


@pytest.fixture(scope="session")
def with_ffmpeg():
    _need("ffmpeg")


@pytest.fixture(scope="session")
def with_broker():
    _need("mosquitto")


@pytest.fixture(scope="session")
def with_servers():
    _need("ffmpeg", "mediamtx", "mosquitto")


@pytest.fixture(scope="session")
def road(with_ffmpeg, tmp_path_factory):
    """The whole sample, small."""
    return as_camera(tmp_path_factory.mktemp("footage") / "road.mp4", "scale=384:216,fps=25/3", SAMPLE)


@pytest.fixture(scope="session")
def analyzed(road):
    lanewise.analyze(road, road.parent / "analyzed", model="builtin", video=False)
    return road.parent / "analyzed"


@pytest.fixture(scope="session")
def scene(analyzed):
    return analyzed / "scene.json"


@pytest.fixture(scope="session")
def offence(road):
    """Nine seconds of it, with the wrong-way driver from second 2.4."""
    ffmpeg("-ss", 32.04, "-i", road, "-t", 9, "-c:v", "libx264", "-bf", 0, "-g", 8, road.with_stem("offence"))
    return road.with_stem("offence")


@pytest.fixture(scope="session")
def frames(offence):
    return list(VideoFile(offence).frames())
