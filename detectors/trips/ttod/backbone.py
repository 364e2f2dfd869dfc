"""What is trained once and then frozen: the segments' embedding and the global VAE."""

import zipfile
import zlib
from pathlib import Path
from typing import Self

import numpy as np

from detectors.trips.ttod.roads.network import RoadNetwork
from detectors.trips.ttod.steps import Steps
from tracepoints.errors import InputError
from tracepoints.tracks import Floats

#: Rises when the networks or their inputs change, so that older weights are refused.
VERSION = 1


class Backbone:
    version_: int | np.ndarray

    def fit(self, network: RoadNetwork, steps: Steps, epochs: int, seed: int) -> Self:
        from detectors.trips.ttod import gcn, global_vae  # torch takes seconds to import

        self.version_, self.gcn_ = VERSION, gcn.train(network, seed)
        self.vae_ = global_vae.train(steps, gcn.embed(self.gcn_, network), epochs, seed)
        return self

    def borrow(self, path: Path) -> Self:
        """Take the weights from a saved `ttod`. Nothing else in it is read."""
        try:
            with path.open("rb") as stream, np.lib.npyio.NpzFile(stream) as saved:
                self.version_, self.gcn_, self.vae_ = (
                    saved[f"backbone.{n}_"] for n in ("version", "gcn", "vae")
                )
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror or error}") from None
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError):
            raise InputError(f"{path} is not a trained model that `--method ttod --save` wrote") from None
        return self

    def latents(self, network: RoadNetwork, steps: Steps) -> Floats:
        from detectors.trips.ttod import gcn, global_vae

        if self.version_ != VERSION:
            raise InputError("that ttod was trained by another version of Lanewise; fit it again")
        return global_vae.latents(self.vae_, steps, gcn.embed(self.gcn_, network))
