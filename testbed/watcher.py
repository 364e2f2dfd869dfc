"""`lanewise watch` as its own process, seen from outside."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx
from prometheus_client.parser import text_string_to_metric_families

from lanewise.store import opened
from testbed.servers import LOOPBACK, PATIENCE_S, ROOT, Service, free_port, wait_for


def write_config(path: Path, **fields: Any) -> Path:
    """Lists are arrays of tables. JSON's strings and numbers are also TOML's."""

    def lines(table: dict[str, Any]) -> str:
        return "".join(f"{key} = {json.dumps(value, default=str)}\n" for key, value in table.items())

    arrays = {key: value for key, value in fields.items() if isinstance(value, list)}
    tables = (f"[[{key}]]\n{lines(table)}" for key, array in arrays.items() for table in array)
    path.write_text(lines({key: fields[key] for key in fields.keys() - arrays.keys()}) + "".join(tables))
    return path


class Watcher(Service):
    def __init__(self, folder: Path, *arguments: object, **environment: str) -> None:
        self.folder, self.port, self.log = folder, free_port(), folder.with_suffix(".log")
        self._arguments = [*map(str, arguments), "-o", str(folder), "--port", str(self.port)]
        self._environment = os.environ | {"PYTHONPATH": str(ROOT)} | environment
        self._client = httpx.Client(
            base_url=f"http://{LOOPBACK}:{self.port}", timeout=PATIENCE_S, trust_env=False
        )

    def start(self) -> None:
        module = "testbed.faulty_watch" if "FAULTS" in self._environment else "lanewise"
        with self.log.open("ab") as log:
            command = [sys.executable, "-m", module, "watch", *self._arguments]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=self._environment)
        wait_for(self._answers, "the page")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        self.process.send_signal(how)
        return self.process.wait(PATIENCE_S)

    def get(self, path: str) -> httpx.Response:
        return self._client.get(path)

    def health(self, camera: str) -> dict[str, Any]:
        return next(each for each in self.get("/health").json()["cameras"] if each["camera"] == camera)

    def wait_until(self, camera: str, state: str) -> dict[str, Any]:
        return wait_for(
            lambda: (health := self.health(camera))["state"] == state and health, f"{camera} to be {state}"
        )

    def metrics(self) -> dict[tuple[str, ...], float]:
        """By name and then the labels' values."""
        families = text_string_to_metric_families(self.get("/metrics").text)
        return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}

    def query(self, sql: str, *parameters: object) -> list[tuple]:
        with opened(self.folder) as store:
            return list(map(tuple, store.execute(sql, parameters)))

    def _answers(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError(f"watch has ended: {self.log.read_text()}")
        with suppress(httpx.TransportError):
            return bool(self.get("/health").content)
        return False
