"""What a method has learned, as plain arrays: its attributes that end in `_`, and those of its parts."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np


def learned(method: Any) -> dict[str, np.ndarray]:
    """By dotted name. Raises TypeError for anything that only a pickle could hold."""
    state = {}
    for prefix, part in _parts(method):
        for name, value in vars(part).items():
            if _is_learned(name) and value is not None:
                array = np.asarray(value)
                if array.dtype == object and not all(isinstance(item, str) for item in array.flat):
                    raise TypeError(
                        f"{prefix}{name} is a {type(value).__name__}, not an array, number or text"
                    )
                state[prefix + name] = array.astype(str) if array.dtype == object else array
    return state


def restore(method: Any, state: Mapping[str, np.ndarray]) -> None:
    """Put `learned` state into a method fresh from its constructor. Raises KeyError for state that has no place."""
    parts = dict(_parts(method))
    for key, array in state.items():
        name = key.rpartition(".")[2]
        if not _is_learned(name):
            raise KeyError(key)
        array = array.astype(object) if array.dtype.kind == "U" else array
        setattr(parts[key.removesuffix(name)], name, array if array.ndim else array.item())


def _is_learned(name: str) -> bool:
    return name.endswith("_") and not name.startswith("_")


def _parts(method: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    yield prefix, method
    for name, value in list(vars(method).items()):
        if hasattr(value, "fit") and not _is_learned(name):
            yield from _parts(value, f"{prefix}{name}.")
