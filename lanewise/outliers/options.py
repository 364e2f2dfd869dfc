"""A method's options are its constructor's parameters, checked against their annotations."""

import inspect
from collections.abc import Mapping
from typing import Any, get_type_hints

from pydantic import TypeAdapter, ValidationError

from tracepoints.errors import InputError


def defaults(cls: Any) -> dict[str, Any]:
    parameters = inspect.signature(cls).parameters.values()
    return {p.name: p.default for p in parameters if p.default is not p.empty}


def checked_options(name: str, cls: Any, given: Mapping[str, Any]) -> dict[str, Any]:
    """All of the method's options, with those given read from text where need be."""
    options, hints = defaults(cls), get_type_hints(cls.__init__, include_extras=True)
    for spelled, value in given.items():
        key = spelled.lower().replace("-", "_") if spelled not in options else spelled
        if key not in options:
            raise InputError(f"{name} has no option {spelled!r}; it has {', '.join(options) or 'none'}")
        plain = Any if options[key] is None else type(options[key])
        try:
            options[key] = TypeAdapter(hints.get(key, plain)).validate_python(value)
        except ValidationError as error:
            raise InputError(f"{name}: {key}={value}: {error.errors()[0]['msg']}") from None
    return options
