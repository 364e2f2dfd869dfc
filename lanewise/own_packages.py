"""Lanewise's other packages have plain names, which a user's own module can hide."""

import sys
from importlib.util import find_spec
from pathlib import Path

PACKAGES = ("tracepoints", "patterns", "detectors", "vision")
_HOME = Path(__file__).resolve().parents[1]


def check_not_hidden() -> None:
    """Raises ImportError, naming the file that is in the way."""
    if sys.argv[:1] == ["-m"] and sys.orig_argv[-len(sys.argv)] == "lanewise" and Path.cwd() != _HOME:
        # `python -m lanewise` needs nothing from the folder that it is run in.
        sys.path[:] = [entry for entry in sys.path if entry != str(Path.cwd())]
    for name in PACKAGES:
        spec = find_spec(name)
        if spec and spec.origin and Path(spec.origin).resolve().parents[1:2] != (_HOME,):
            raise ImportError(f"{spec.origin} hides Lanewise's own package {name}; give yours another name")
