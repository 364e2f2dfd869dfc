"""The de-drift layer: a random scale and bias that stand in for patterns that other regions lacked."""

import torch
from torch import nn
from torch.nn import functional

#: Before the softplus: both spreads begin at about 0.3.
FIRST_SPREAD = -1.0


class Dedrift(nn.Module):
    """The paper's equations 13 and 14. When judging it takes their means, and so changes nothing."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.spreads = nn.Parameter(torch.full((2, 1, size), FIRST_SPREAD))

    def forward(self, latents: torch.Tensor) -> torch.Tensor:
        if not self.training:
            return latents
        scale, bias = functional.softplus(self.spreads) * torch.randn(
            2, *latents.shape, device=latents.device
        )
        return latents * (1 + scale) + bias
