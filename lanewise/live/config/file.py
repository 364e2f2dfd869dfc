"""Reading cameras.toml."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any

from tracepoints.errors import InputError

#: Room for thousands of cameras.
LARGEST_BYTES = 2_000_000


def read_config(path: Path) -> dict[str, Any]:
    """The file's fields, with each ${NAME} taken from the environment."""
    if not path.is_file():
        raise InputError(f"{path} does not exist")
    if path.stat().st_size > LARGEST_BYTES:
        raise InputError(f"{path} is no configuration: it is larger than {LARGEST_BYTES // 10**6} MB")
    try:
        return _expanded(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None


def _expanded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _expanded(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_expanded(each) for each in value]
    return re.sub(r"\$\{([A-Za-z_]\w*)\}", _variable, value) if isinstance(value, str) else value


def _variable(match: re.Match[str]) -> str:
    if match[1] not in os.environ:
        raise InputError(f"the configuration needs the environment variable {match[1]}, which is not set")
    return os.environ[match[1]]
