"""A checkpoint as the 8-bit OpenVINO model that ships."""

from pathlib import Path

import nncf
import numpy as np
import openvino as ov
import torch

from training import examples
from training.crops import crop
from training.network import Network
from training.train import Trainer
from vision.detection.networks.builtin_format import CHANNELS, PACKED_PX, packed

CALIBRATION_CROPS = 100


def export(checkpoint: Path, renders: Path, target: Path) -> None:
    trainer, rng, rendered = Trainer(), np.random.default_rng(0), examples.load(renders)
    trainer.resume(checkpoint)
    chosen = rng.choice(len(rendered), CALIBRATION_CROPS)
    crops = [packed(crop(rng, rendered[index], 1.0)[0])[None] for index in chosen]
    example, shape = torch.from_numpy(crops[0]), [1, -1, -1, PACKED_PX * CHANNELS]
    model = ov.convert_model(
        _for_packed_input(trainer.average), example_input=example, input=[(shape, ov.Type.u8)]
    )
    ov.save_model(
        nncf.quantize(model, nncf.Dataset(crops), subset_size=len(crops)), target, compress_to_fp16=False
    )


def _for_packed_input(network: Network) -> Network:
    """The same sums, with the first layer's columns turned into channels and the input's scale folded in."""
    first = network.to8[0][0]
    first.weight.data = first.weight.data.permute(0, 3, 1, 2).flatten(1, 2)[..., None] / network.input_levels
    first.stride, network.input_levels = (PACKED_PX, 1), 1
    return network.eval()
