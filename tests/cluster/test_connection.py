import re
import socket
from pathlib import Path
from threading import Thread
from unittest.mock import Mock

import pytest

from lanewise import InputError
from lanewise.cluster import connection
from lanewise.cluster.connection import connect


def test_both_nodes_work_and_keep_to_loopback(cluster):
    with connect(cluster.address):
        import ray
        from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

        where = ray.remote(lambda: ray.get_runtime_context().get_node_id())
        for node in (cluster.head, cluster.worker):
            on_node = where.options(scheduling_strategy=NodeAffinitySchedulingStrategy(node.id, soft=False))
            assert ray.get(on_node.remote()) == node.id
            sockets = [one for process in node.processes() for one in process.net_connections()]
            hosts = {end.ip for one in sockets for end in (one.laddr, one.raddr) if end}
            assert hosts and hosts <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}


def test_the_manual_s_set_up_keeps_the_head_from_asking_where_it_runs(tmp_path, monkeypatch):
    """Through the one function by which a head asks, with the asking replaced. No head is started."""
    usage = pytest.importorskip("ray._common.usage.usage_lib")
    monkeypatch.setattr(usage, "get_cloud_from_metadata_requests", asks := Mock(return_value="unknown"))
    manual = (Path(__file__).parents[2] / "docs" / "cluster.md").read_text()
    (name,) = re.findall(r"^touch ~/(\S+).*\nray start --head ", manual, re.M)
    head = Path(usage.__file__).parents[2] / "dashboard/modules/usage_stats/usage_stats_head.py"
    assert re.findall(r'get_cluster_config_to_report\(\s*os.path.expanduser\("~/(.*)"', head.read_text()) == [
        name
    ]
    usage.get_cluster_config_to_report(str(tmp_path / name))
    assert asks.call_count == 1
    (tmp_path / name).touch()
    usage.get_cluster_config_to_report(str(tmp_path / name))
    assert asks.call_count == 1


def test_a_closed_port_is_named():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(InputError, match=f"no Ray cluster answers at {address}"), connect(address):
            pass


def test_another_program_s_port_is_named():
    def answer():
        with server.accept()[0] as client:
            client.recv(100)
            client.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with socket.create_server(("127.0.0.1", 0)) as server:
        Thread(target=answer).start()
        with (
            pytest.raises(InputError, match="another program"),
            connect(f"127.0.0.1:{server.getsockname()[1]}"),
        ):
            pass


@pytest.mark.parametrize("address", ["", "ray://127.0.0.1:10001", "127.0.0.1:port", "127.0.0.1:99999"])
def test_a_bad_address_is_named(address):
    with pytest.raises(InputError, match="not the address of a Ray head"):
        connection.split_address(address)


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(connection, "find_spec", lambda name: None)
    with pytest.raises(InputError, match="`cluster` extra"), connect("127.0.0.1:1"):
        pass
