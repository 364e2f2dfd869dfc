"""What the networks' training shares: the device, seeds, weights as plain arrays, and resuming."""

import hashlib
import logging
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import numpy as np
import torch
from torch import nn

from tracepoints.atomic import atomic_path
from tracepoints.cache import cache_folder
from tracepoints.tracks import Floats

log = logging.getLogger("lanewise.training")
_MOMENTS = ("exp_avg", "exp_avg_sq", "step")


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def tensor(array: np.ndarray) -> torch.Tensor:
    """On the device, and in single precision."""
    return torch.tensor(array, dtype=torch.float32 if array.dtype.kind == "f" else None, device=device())


@contextmanager
def seeded(*seed: int) -> Iterator[None]:
    """The caller's own random numbers go on afterwards as if nothing had happened."""
    with torch.random.fork_rng(devices=range(torch.cuda.device_count())):
        torch.manual_seed(int(np.random.SeedSequence(seed).generate_state(1)[0]))
        yield


def weights_of(network: nn.Module) -> Floats:
    return nn.utils.parameters_to_vector(network.parameters()).detach().cpu().numpy()


def with_weights(make: Callable[[], nn.Module], weights: Floats) -> nn.Module:
    """Frozen, and ready to judge."""
    with seeded(0):
        network = make().to(device())
    nn.utils.vector_to_parameters(tensor(weights), network.parameters())
    return network.requires_grad_(False).eval()


def resumed_epochs(
    network: nn.Module, optimizer: torch.optim.Adam, epochs: int, *inputs: np.ndarray
) -> Iterator[int]:
    """The epochs left to do. After each, the state is kept in the cache until the last one is done.

    A run goes on from there only if it has the same inputs, first weights and number of epochs.
    """
    key = hashlib.sha256(str(epochs).encode())
    for array in weights_of(network), *inputs:
        key.update(np.ascontiguousarray(array).data)
    cache = cache_folder()
    path, done = cache / "training" / f"{key.hexdigest()[:24]}.npz", 0
    rows = range(len(list(network.parameters())))
    with suppress(OSError, zipfile.BadZipFile, EOFError, KeyError, ValueError), np.load(path) as saved:
        state = {row: {name: torch.tensor(saved[f"{name}{row}"]) for name in _MOMENTS} for row in rows}
        weights, done = saved["weights"], int(saved["done"])
        nn.utils.vector_to_parameters(tensor(weights), network.parameters())
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
        log.info("Resuming after epoch %d of %d", done, epochs)
    for epoch in range(done, epochs):
        yield epoch
        state = optimizer.state_dict()["state"]
        moments = {f"{name}{row}": state[row][name].cpu().numpy() for row in rows for name in _MOMENTS}
        # A cache that cannot be written costs only the means to resume.
        with suppress(OSError), atomic_path(path) as draft:
            np.savez(draft, weights=weights_of(network), done=epoch + 1, **moments)
    with suppress(OSError):
        path.unlink()
