"""One node of the tests' cluster: `ray_node.py FOLDER [HEAD]` prints its address and id, and lasts until stdin closes.

`ray start --head` would do, but it starts Ray's API server even without a dashboard, and that asks three
cloud metadata addresses where it is, with usage reporting off too.
"""

import socket
import sys

from ray import _raylet
from ray._private import services
from ray._private.node import Node
from ray._private.parameter import RayParams


class QuietNode(Node):
    def start_api_server(self, **_):
        pass

    def start_raylet(self, *arguments):
        """With an idle process for a metrics agent: a raylet dies if a busy machine takes 15 s to start one."""
        for service in "METRICS_AGENT", "METRICS_EXPORT", "DASHBOARD_AGENT_LISTEN":
            _raylet.persist_port(
                self._session_dir, self.node_id, getattr(_raylet, f"{service}_PORT_NAME"), -1
            )
        python = services._build_python_executable_command_memory_profileable
        services._build_python_executable_command_memory_profileable = lambda kind, folder: (
            [sys.executable, "-c", "input()"] if kind == "dashboard_agent" else python(kind, folder)
        )
        super().start_raylet(*arguments)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


if __name__ == "__main__":
    folder, *head = sys.argv[1:]
    settings = RayParams(
        gcs_address=head[0] if head else None,
        node_ip_address="127.0.0.1",
        temp_dir=folder,
        num_cpus=1,
        num_gpus=0,
        object_store_memory=100 * 2**20,
        min_worker_port=0,
        max_worker_port=0,
        runtime_env_agent_port=free_port(),  # so that the raylet does not wait for this agent either
        include_dashboard=False,
        include_log_monitor=False,
        no_monitor=True,
        webui="",
    )
    node = QuietNode(settings, head=not head)
    print(node.gcs_address, node.node_id, flush=True)
    sys.stdin.read()
