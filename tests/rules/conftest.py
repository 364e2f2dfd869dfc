import pytest

import lanewise
from testbed import traffic


@pytest.fixture(scope="session")
def motorway():
    tracks = traffic.motorway()
    return tracks, lanewise.learn(tracks, y_axis="up")


@pytest.fixture(scope="session")
def junction():
    tracks = traffic.junction()
    return tracks, lanewise.learn(tracks, y_axis="up")
