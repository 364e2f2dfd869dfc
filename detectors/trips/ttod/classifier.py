"""The classifier over a region's latents, and the training that adapts all of a region's parts."""

from functools import partial

import torch
from scipy.special import expit
from torch import nn
from torch.nn import functional

from detectors.trips.threads import one_thread
from detectors.trips.ttod.dedrift import Dedrift
from detectors.trips.ttod.generator import Examples
from detectors.trips.ttod.global_vae import LATENT
from detectors.trips.ttod.region_vae import HIDDEN, REGION_LATENT, RegionVae
from detectors.trips.ttod.training import device, log, seeded, tensor, weights_of, with_weights
from tracepoints.tracks import Floats

#: The paper's alpha and beta.
VAE_RATE, DEDRIFT_RATE = 1e-3, 1e-2
#: The decay keeps the classifier from learning single trips, some of which are detours that nobody labelled.
CLASSIFIER_RATE, WEIGHT_DECAY = 3e-3, 1e-3
#: Each is a step over all the examples.
VAE_ROUNDS, CLASSIFIER_ROUNDS = 200, 300


class DetourClassifier(nn.Module):
    """From a global latent, through the region's encoder and the de-drift layer, to the log odds of a detour."""

    def __init__(self, region_vae: bool, dedrift: bool) -> None:
        super().__init__()
        self.vae = RegionVae() if region_vae else None
        self.dedrift = Dedrift(REGION_LATENT) if region_vae and dedrift else None
        size = REGION_LATENT if region_vae else LATENT
        self.head = nn.Sequential(nn.Linear(size, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, 1))

    def forward(self, latents: torch.Tensor) -> torch.Tensor:
        if self.vae is not None:
            latents = self.vae(latents)[0]
        return self.head(latents if self.dedrift is None else self.dedrift(latents))[:, 0]


@one_thread()
def train(latents: Floats, examples: Examples, region_vae: bool, dedrift: bool, seed: int) -> Floats:
    """The weights. `latents` has a row for each of the examples' routes."""
    inputs, labels, weights = map(tensor, (latents, examples.labels.astype(float), examples.weights))
    with seeded(seed):
        classifier = DetourClassifier(region_vae, dedrift).to(device())
        tuned = list(classifier.head.parameters())
        if classifier.vae is not None:
            _alternate(classifier.vae, classifier.dedrift, inputs[: len(examples.driven)])
            tuned += classifier.vae.encoder.parameters()
        optimizer = torch.optim.Adam(tuned, CLASSIFIER_RATE, weight_decay=WEIGHT_DECAY)
        for _ in range(CLASSIFIER_ROUNDS):
            loss = functional.binary_cross_entropy_with_logits(
                classifier(inputs), labels, weights, reduction="sum"
            )
            _descend(optimizer, loss)
    log.info("Adapted to the region: loss %.3f", loss.item())
    return weights_of(classifier)


def chances(weights: Floats, latents: Floats, region_vae: bool, dedrift: bool) -> Floats:
    """That each route is a detour, were half of all routes detours."""
    classifier = with_weights(partial(DetourClassifier, region_vae, dedrift), weights)
    return expit(classifier(tensor(latents)).cpu().double().numpy())


def _alternate(vae: RegionVae, dedrift: Dedrift | None, latents: torch.Tensor) -> None:
    """The paper's equations 15 and 16, in turn."""
    of_vae = torch.optim.Adam(vae.parameters(), VAE_RATE)
    of_dedrift = None if dedrift is None else torch.optim.SGD(dedrift.parameters(), DEDRIFT_RATE)
    for _ in range(VAE_ROUNDS):
        drawn, divergence = vae(latents)
        _descend(of_vae, vae.error(drawn if dedrift is None else dedrift(drawn), latents) + divergence)
        if dedrift is not None:
            drawn = drawn.detach()
            _descend(of_dedrift, (vae.error(dedrift(drawn), latents) - vae.error(drawn, latents)).abs())


def _descend(optimizer: torch.optim.Optimizer, loss: torch.Tensor) -> None:
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
