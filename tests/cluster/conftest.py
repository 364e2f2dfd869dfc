import shutil
import tempfile

import pytest

from testbed.ray_cluster import Cluster


@pytest.fixture(scope="session")
def running_cluster():
    pytest.importorskip("ray")
    folder = tempfile.mkdtemp(prefix="ray")  # pytest's own folders are too long for a socket's path
    cluster = Cluster(folder)
    yield cluster
    cluster.worker.kill()
    cluster.head.kill()
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture
def cluster(running_cluster):
    """The cluster with both nodes up, whatever the test before did to it."""
    running_cluster.restore_worker()
    return running_cluster
