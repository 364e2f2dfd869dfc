"""The network: plain 3x3 convolutions, which a CPU runs nearest its peak, down to stride 32 and back to 8."""

import torch
from torch import nn
from torch.nn.functional import interpolate

from vision.detection.networks.builtin_format import CHANNELS, CLASSES, PACKED_PX

#: Channels at strides 4, 8, 16 and 32.
WIDTHS = 32, 48, 64, 96
#: An untrained network says "vehicle" for about one cell in a hundred.
PRIOR_LOGIT = -4.5
#: This many grey levels are one unit of input.
INPUT_LEVELS = 64


def layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - stride + 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.body = nn.Sequential(*(layer(width, width) for _ in range(depth)))
        del self.body[-1][-1]

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return torch.relu_(self.body(features) + features)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.input_levels = INPUT_LEVELS
        w4, w8, w16, w32 = WIDTHS
        self.to8 = nn.Sequential(
            layer(CHANNELS, w4, PACKED_PX, PACKED_PX), layer(w4, w4), layer(w4, w8, 3, 2), Residual(w8, 1)
        )
        self.to16 = nn.Sequential(layer(w8, w16, 3, 2), Residual(w16, 2))
        self.to32 = nn.Sequential(
            layer(w16, w32, 3, 2), Residual(w32, 2), Residual(w32, 2), layer(w32, w16, 1)
        )
        self.back16 = nn.Sequential(Residual(w16, 2), layer(w16, w8, 1))
        self.back8 = nn.Sequential(layer(w8, w8), layer(w8, w8))
        self.head = nn.Conv2d(w8, 4 + len(CLASSES), 1)
        nn.init.normal_(self.head.weight, std=0.01)
        nn.init.constant_(self.head.bias, 0)
        nn.init.constant_(self.head.bias[4:], PRIOR_LOGIT)

    def forward(self, layers: torch.Tensor) -> torch.Tensor:
        """From (n, h, w, CHANNELS) bytes to the (n, 4 + classes, h / 8, w / 8) maps of boxes and logits."""
        at8 = self.to8(layers.permute(0, 3, 1, 2).float() / self.input_levels)
        at16 = self.to16(at8)
        at16 = self.back16(at16 + interpolate(self.to32(at16), scale_factor=2.0))
        return self.head(self.back8(at8 + interpolate(at16, scale_factor=2.0)))
