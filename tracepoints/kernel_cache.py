"""Numba's cache only saves time, so a damaged, full or read-only one must never stop a run.

Compiled functions take `njit` from here, which puts this before them. Numba takes half a second to import.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba import njit as njit
from numba.core.caching import Cache

from tracepoints.cache import is_writable, writable_cache

_load, _save = Cache.load_overload, Cache.save_overload


def _load_or_forget(cache: Cache, *arguments: Any) -> Any:
    try:
        return _load(cache, *arguments)
    except Exception:  # a damaged pickle fails in many ways
        with suppress(OSError):
            cache.flush()
        return None  # which has Numba compile the function again


def _save_if_possible(cache: Cache, *arguments: Any) -> None:
    with suppress(Exception):  # saving reads the index too
        _save(cache, *arguments)


Cache.load_overload, Cache.save_overload = _load_or_forget, _save_if_possible
if not is_writable(Path(numba.config.CACHE_DIR or Path(__file__).with_name("__pycache__"))):
    # Numba reads its settings from the environment again whenever it compiles.
    numba.config.CACHE_DIR = os.environ["NUMBA_CACHE_DIR"] = str(writable_cache() / "numba")
