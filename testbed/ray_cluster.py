"""A real Ray cluster of two nodes, which listens and talks on loopback only."""

import os
import secrets
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from lanewise.cluster.connection import QUIET_RAY

# Before any test imports Ray. The token is made up for this run, and keeps other local users out.
os.environ.update(QUIET_RAY, RAY_AUTH_MODE="token", RAY_AUTH_TOKEN=secrets.token_hex())
ROOT = Path(__file__).parents[1]
#: A busy machine may take minutes to start a worker, and spare ones would only make it busier.
NODE_SETTINGS = {
    "RAY_worker_register_timeout_seconds": "600",
    "RAY_enable_worker_prestart": "0",
    "RAY_prestart_worker_first_driver": "0",
}


class Node:
    """One machine, with one CPU. Its processes work in a `folder` of their own."""

    def __init__(self, ray_folder, head=None):
        self.folder = Path(tempfile.mkdtemp(dir=ray_folder))
        self._process = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("ray_node.py"), ray_folder, *([head] if head else [])],
            env={**os.environ, "PYTHONPATH": str(ROOT), **NODE_SETTINGS},
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.address, self.id = self._process.stdout.readline().split()

    @property
    def alive(self):
        return self._process.poll() is None

    def processes(self):
        parent = psutil.Process(self._process.pid)
        return [parent, *parent.children(recursive=True)]

    def kill(self):
        """As a power cut does: every process of the node is frozen, then killed, so none says goodbye."""
        if not self.alive:
            return
        processes = self.processes()
        for end in (psutil.Process.suspend, psutil.Process.kill):
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    end(process)
        self._process.wait()
        self._process.stdin.close()
        self._process.stdout.close()


class Cluster:
    """`address` is for `--cluster`. A driver joins through `head`; `worker` is the node to kill."""

    def __init__(self, folder):
        self._folder = folder
        self.head = Node(folder)
        self.address = self.head.address
        self.worker = Node(folder, self.address)

    def kill_worker(self):
        self.worker.kill()

    def restore_worker(self):
        if not self.worker.alive:
            self.worker = Node(self._folder, self.address)
