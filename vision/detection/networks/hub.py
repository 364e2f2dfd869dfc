"""Models from the Hugging Face hub. This is the only use that `vision` makes of the network."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from threading import Thread

import huggingface_hub as hub

from tracepoints.errors import InputError

#: A firewall that drops packets would otherwise hold the run for minutes.
ANSWER_WITHIN_S = 5.0
#: A transformers model as data: no pickles and no code.
MODEL_FILES = ["config.json", "preprocessor_config.json", "*.safetensors", "*.safetensors.index.json"]


def fetch(name: str, notify: Callable[[str], None]) -> Path:
    """The checkpoint `owner/repository/file.pt`, or the folder of the model `owner/repository`.

    Once it is in the hub's cache, nothing is asked of the network.
    """
    owner, repository, *inner = name.split("/")
    repository, file = f"{owner}/{repository}", "/".join(inner)
    try:
        cached = hub.try_to_load_from_cache(repository, file or MODEL_FILES[0])
        if isinstance(cached, str) and (file or any(Path(cached).parent.glob("*.safetensors"))):
            return Path(cached) if file else Path(cached).parent
        _reach(hub.hf_hub_url(repository, file or MODEL_FILES[0]))
        notify(f"Downloading {name} from the Hugging Face hub. This happens once.")
        if file:
            return Path(hub.hf_hub_download(repository, file))
        return Path(hub.snapshot_download(repository, allow_patterns=MODEL_FILES))
    except Exception as error:  # the hub's client raises its HTTP library's errors as well as its own
        status = getattr(getattr(error, "response", None), "status_code", None)
        reason = f"HTTP {status}" if status else type(error).__name__
        raise InputError(
            f"{name} is not a file here, and the model hub did not supply it ({reason})"
        ) from error


def _reach(url: str) -> None:
    """Raise unless the hub soon says that it has the file. The client's timeout omits DNS and retries."""
    answer: Future[object] = Future()

    def ask() -> None:
        try:
            answer.set_result(hub.get_hf_file_metadata(url, timeout=ANSWER_WITHIN_S))
        except Exception as error:
            answer.set_exception(error)

    Thread(target=ask, daemon=True).start()
    answer.result(ANSWER_WITHIN_S)
