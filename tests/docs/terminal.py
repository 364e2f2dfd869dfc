"""A reader's terminal: it runs the manual's commands, with cameras and servers on loopback for those it names."""

import logging
import os
import re
import shlex
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event
from unittest.mock import patch

import httpx

import lanewise
from lanewise.cli import main
from lanewise.store import opened
from lanewise.store.cameras import cameras
from testbed.servers import LOOPBACK, PATIENCE_S, free_port, wait_for
from tests.docs import inputs
from tests.docs.pages import PAGES, values_of

SECRETS = {"CAMERA_PASSWORD": "password", "WEBHOOK_SECRET": "secret"}
#: Pre-training at its full size takes minutes.
BRIEF_TRAINING = "--set", "simulated=40,epochs=1"


class Terminal:
    """It works in the current folder. `stand_ins()` gives a pattern for each kind of address, and one to use."""

    def __init__(self, originals, stand_ins):
        self._originals, self._stand_ins, self._port = originals, stand_ins, free_port()
        self._client = httpx.Client(trust_env=False, timeout=PATIENCE_S)

    def run(self, command):
        """Raises if it fails, or if a file that it should write is missing."""
        command = self._local(command)
        program, *arguments = shlex.split(command)
        outputs = values_of(command, "-o", "--save", ">")
        for output in filter(
            Path.is_file, map(Path, outputs)
        ):  # a page may show several ways to make one file
            for each in output, output.with_suffix(".html"):
                each.unlink(missing_ok=True)
        self.supply(word for word in arguments if word not in outputs)
        if program == "lanewise":
            self._lanewise(arguments)
        elif program == "curl":
            self.supply(["cameras.toml"])
            self._serve(["watch", "cameras.toml", "-o", "asked"], f"{command} --fail --silent --show-error")
        elif program == "export":
            name = arguments[0].partition("=")[0]
            os.environ[name] = _shell(f"{command} && printenv {name}").strip()
        else:
            assert program in ("python", "sqlite3"), (
                "teach this terminal to run it, or list it in elsewhere.py"
            )
            _shell(command)
        assert all(Path(output).stat().st_size for output in outputs)

    def supply(self, names):
        for name in {name.partition("/")[0] for name in names} - {path.name for path in Path().iterdir()}:
            if name in inputs.MAKERS:
                inputs.copy(inputs.original(self._originals, name), Path(name))
            elif name == "cameras.toml":
                (site,) = [code for page in PAGES for code in page.blocks("toml") if "[[cameras]]" in code]
                Path(name).write_text(self._local(site))

    def _local(self, text):
        """With nothing left that lies outside this folder and this machine."""
        text = re.sub(r"\w+://[^\s'\"]+", lambda url: self._stand_in(url[0]), text)
        for there, here in ("0.0.0.0", LOOPBACK), ("/etc/lanewise/", ""), ("/var/lib/", ""):
            text = text.replace(there, here)
        assert not re.search(r"--cluster|\s/\w", text), "it leaves the test's folder: list it in elsewhere.py"
        return text

    def _stand_in(self, url):
        if url.startswith(page := f"http://{LOOPBACK}:8750/"):
            return url.replace(page, f"http://{LOOPBACK}:{self._port}/")
        return next(local for pattern, local in self._stand_ins().items() if re.match(pattern, url))

    def _lanewise(self, arguments):
        if len(arguments) == 1 and arguments[0] not in ("demo", "plugins"):
            _in_process([*arguments, "--help"])  # a sentence only names it
        elif arguments[0] in ("watch", "review"):
            self._serve(arguments)
        elif arguments[0] == "suppress" and "--zone" in arguments:
            _draw_works(Path(arguments[1]))
            _in_process(arguments)
        else:
            _in_process([*arguments, *(BRIEF_TRAINING if "--roads" in arguments else ())])

    def _serve(self, arguments, request=None):
        """Run a server until it is seen to work and has answered the request, then stop it as Ctrl+C does."""
        ended = Event()

        def visit():
            try:
                wait_for(lambda: ended.is_set() or self._works(arguments[0]), "the server to work")
                assert not ended.is_set(), "it ended by itself"
                assert request is None or _shell(request)
            finally:
                if not ended.is_set():
                    os.kill(os.getpid(), signal.SIGINT)

        with _process_restored(), ThreadPoolExecutor() as pool:
            visited = pool.submit(visit)
            try:
                _in_process([*arguments, "--port", str(self._port)])
            finally:
                ended.set()
            visited.result()

    def _works(self, command):
        token = os.environ.get("LANEWISE_TOKEN")
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = f"http://{LOOPBACK}:{self._port}/{'health' if command == 'watch' else 'api/events'}"
        with suppress(httpx.TransportError):
            answer = self._client.get(url, headers=headers)
            if command == "review":
                return answer.raise_for_status()
            return all(camera["state"] in ("learning", "watching") for camera in answer.json()["cameras"])
        return False


def _in_process(arguments):
    with patch.object(sys, "argv", ["lanewise", *arguments]):
        try:
            main()
        except SystemExit as stop:
            assert not stop.code


def _shell(command):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.check_output(["bash", "-c", command], text=True, env=os.environ | {"PATH": path})


def _draw_works(run):
    """What the reader has done by then: draw that zone on each camera."""
    with opened(run) as store:
        for camera in cameras(store):
            lanewise.save_scene(lanewise.Scene(zones=[inputs.WORKS]), run / camera.folder / "scene.json")


@contextmanager
def _process_restored():
    """A server takes over the signals and the log, which other tests need."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    log = logging.getLogger("lanewise")
    level = log.level
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background ignores it
    with patch.multiple(log, handlers=[], propagate=log.propagate):
        try:
            yield
        finally:
            log.setLevel(level)
            for number, handler in handlers.items():
                signal.signal(number, handler)
