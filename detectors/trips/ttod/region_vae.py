"""The region VAE: a small network that maps the global latent space to one region's."""

import torch
from torch import nn

from detectors.trips.ttod.global_vae import LATENT

HIDDEN, REGION_LATENT = 32, 8


class RegionVae(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = nn.Sequential(
            nn.Linear(LATENT, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, 2 * REGION_LATENT)
        )
        self.decoder = nn.Sequential(nn.Linear(REGION_LATENT, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, LATENT))

    def forward(self, latents: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """A draw from each posterior, or its mean when judging, and their mean KL from the standard normal."""
        mean, log_variance = self.encoder(latents).chunk(2, dim=1)
        divergence = (mean**2 + log_variance.exp() - log_variance - 1).sum(1).mean() / 2
        return mean + torch.randn_like(mean) * (log_variance / 2).exp() if self.training else mean, divergence

    def error(self, drawn: torch.Tensor, latents: torch.Tensor) -> torch.Tensor:
        """Of rebuilding the global latents from the region's."""
        return ((self.decoder(drawn) - latents) ** 2).sum(1).mean()
