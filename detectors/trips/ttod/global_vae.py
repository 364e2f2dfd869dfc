"""The global VAE: a Transformer over a route's steps, with a mixture of Gaussians as its prior."""

import math
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from detectors.trips.threads import one_thread
from detectors.trips.ttod.gcn import EMBEDDING
from detectors.trips.ttod.steps import CHOICE_MEASURES, MEASURES, STEPS, TOTALS, Steps
from detectors.trips.ttod.training import (
    device,
    log,
    resumed_epochs,
    seeded,
    tensor,
    weights_of,
    with_weights,
)
from tracepoints.tracks import Floats

#: As in the paper.
LAYERS, HEADS, GAUSSIANS = 4, 4, 6
#: Small enough to train on one core in half a minute.
WIDTH, LATENT, BATCH_ROUTES, LEARNING_RATE = 32, 16, 64, 3e-3
#: At full weight the decoder, which sees the steps so far, learns to do without the latent.
KL_WEIGHT = 0.1
#: The totals are rebuilt to within about this: a twentieth of the best route's cost.
TOTALS_SIGMA = 0.05
STEEPEST_GRADIENT = 5.0
#: Routes encoded at once.
ENCODE_ROUTES = 512


class Batch(NamedTuple):
    used: torch.Tensor
    steps: torch.Tensor
    open: torch.Tensor
    choices: torch.Tensor
    destination: torch.Tensor
    totals: torch.Tensor


class GlobalVae(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.step, self.places = (
            nn.Linear(EMBEDDING + MEASURES, WIDTH),
            nn.Parameter(torch.randn(STEPS, WIDTH) / 10),
        )
        self.encoder, self.decoder = _transformer(), _transformer()
        self.posterior = nn.Linear(WIDTH, 2 * LATENT)
        self.shares = nn.Parameter(torch.zeros(GAUSSIANS))
        self.means = nn.Parameter(torch.randn(GAUSSIANS, LATENT) / 2)
        self.log_variances = nn.Parameter(torch.zeros(GAUSSIANS, LATENT))
        self.start, self.destination = nn.Linear(LATENT, WIDTH), nn.Linear(EMBEDDING, WIDTH)
        self.choice = nn.Sequential(nn.Linear(EMBEDDING + CHOICE_MEASURES, WIDTH), nn.Tanh())
        self.totals = nn.Linear(LATENT, TOTALS)

    def encode(self, batch: Batch) -> tuple[torch.Tensor, torch.Tensor]:
        """The mean and the log variance of each route's latent."""
        hidden = self.encoder(self.step(batch.steps) + self.places, src_key_padding_mask=~batch.used)
        return self.posterior((hidden * batch.used[..., None]).sum(1) / STEPS).chunk(2, dim=1)

    def forward(self, batch: Batch) -> torch.Tensor:
        """The paper's equation 8, and the error in the totals."""
        mean, log_variance = self.encode(batch)
        latent = mean + torch.randn_like(mean) * (log_variance / 2).exp()
        so_far = torch.cat((self.start(latent)[:, None], self.step(batch.steps[:, :-1])), 1)
        causal = nn.Transformer.generate_square_subsequent_mask(STEPS, device=mean.device)
        hidden = self.decoder(so_far + self.places + self.destination(batch.destination)[:, None], causal)
        logits = (self.choice(batch.choices) * hidden[:, :, None]).sum(-1) / math.sqrt(WIDTH)
        turns = -logits.masked_fill(~batch.open, -1e4).log_softmax(-1)[..., 0] * batch.used
        missed = (self.totals(latent) - batch.totals) / TOTALS_SIGMA
        totals = functional.smooth_l1_loss(missed, torch.zeros_like(missed), reduction="none")
        return (turns.sum(1) + totals.sum(1) + KL_WEIGHT * self.divergence(latent, mean, log_variance)).mean()

    def divergence(
        self, latent: torch.Tensor, mean: torch.Tensor, log_variance: torch.Tensor
    ) -> torch.Tensor:
        """KL of the type from its prior, and of the latent from its type's Gaussian."""
        prior, variances = self.shares.log_softmax(0), self.log_variances.exp()
        fit = -((latent[:, None] - self.means) ** 2 / variances + self.log_variances).sum(-1) / 2
        kind = (prior + fit).log_softmax(1)
        apart = (log_variance.exp()[:, None] + (mean[:, None] - self.means) ** 2) / variances
        within = (apart + self.log_variances - log_variance[:, None] - 1).sum(-1) / 2
        return (kind.exp() * (kind - prior + within)).sum(1)


@one_thread()
def train(steps: Steps, embeddings: Floats, epochs: int, seed: int) -> Floats:
    """The weights. A run that was stopped goes on from its last epoch, to the same end."""
    routes = _batch(steps, embeddings)
    with seeded(seed):
        vae = GlobalVae().to(device())
    optimizer = torch.optim.Adam(vae.parameters(), LEARNING_RATE, foreach=True)
    for epoch in resumed_epochs(vae, optimizer, epochs, steps.measures, steps.choices, embeddings):
        optimizer.param_groups[0]["lr"], total = LEARNING_RATE * (1 - epoch / epochs), 0.0
        with seeded(seed, epoch + 1):
            for rows in torch.randperm(len(steps.used)).split(BATCH_ROUTES):
                optimizer.zero_grad()
                loss = vae(Batch(*(column[rows] for column in routes)))
                loss.backward()
                nn.utils.clip_grad_norm_(vae.parameters(), STEEPEST_GRADIENT, foreach=True)
                optimizer.step()
                total += loss.item() * len(rows) / len(steps.used)
        log.info("Pre-training on %s: epoch %d of %d, loss %.2f", device(), epoch + 1, epochs, total)
    return weights_of(vae)


def latents(weights: Floats, steps: Steps, embeddings: Floats) -> Floats:
    """(routes, LATENT) each posterior's mean."""
    vae = with_weights(GlobalVae, weights)
    batches = zip(*(column.split(ENCODE_ROUTES) for column in _batch(steps, embeddings)), strict=True)
    return torch.cat([vae.encode(Batch(*batch))[0] for batch in batches]).cpu().numpy()


def _transformer() -> nn.Module:
    layer = nn.TransformerEncoderLayer(WIDTH, HEADS, 2 * WIDTH, 0.0, batch_first=True, norm_first=True)
    return nn.TransformerEncoder(layer, LAYERS, enable_nested_tensor=False)


def _batch(steps: Steps, embeddings: Floats) -> Batch:
    pooled = (steps.pooling @ embeddings).reshape(-1, STEPS, EMBEDDING)
    each = np.concatenate((pooled, steps.measures), axis=-1)
    choices = np.concatenate((embeddings[steps.choices], steps.choice_losses), axis=-1)
    columns = steps.used, each, steps.choices >= 0, choices, embeddings[steps.last], steps.totals
    return Batch(*map(tensor, columns))
