"""The recurrent network. This is the only file here that imports torch."""

import numpy as np
import torch
from torch import nn

from detectors.trips.threads import one_thread
from tracepoints.tracks import Bools, Floats, Ints

#: The paper's tables of settings were lost; these converge on GeoLife in seconds.
HIDDEN = 32
LEARNING_RATE = 3e-3
BATCH_WINDOWS = 128
#: Windows judged at once.
PREDICT_WINDOWS = 4096


class GruNetwork(nn.Module):
    """GRU layers, then a dense layer if asked, then one logit."""

    def __init__(self, features: int, layers: int, dense: bool) -> None:
        super().__init__()
        self.gru = nn.GRU(features, HIDDEN, layers, batch_first=True)
        hidden = [nn.Linear(HIDDEN, HIDDEN), nn.ReLU()] if dense else []
        self.head = nn.Sequential(*hidden, nn.Linear(HIDDEN, 1))

    def forward(self, windows: torch.Tensor) -> torch.Tensor:
        return self.head(self.gru(windows)[0][:, -1])[:, 0]


@one_thread()
def train(
    features: Floats, windows: Ints, labels: Bools, layers: int, dense: bool, epochs: int, seed: int
) -> Floats:
    """The weights, as one vector. `windows` is (n, steps) rows of `features`."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        network = GruNetwork(features.shape[1], layers, dense)
        optimizer = torch.optim.Adam(network.parameters(), LEARNING_RATE)
        inputs, targets = torch.from_numpy(features[windows]), torch.from_numpy(labels).float()
        # Abnormal points are few. The root of the imbalance has them learned without flooding the alarms.
        loss = nn.BCEWithLogitsLoss(pos_weight=((1 - targets).sum() / targets.sum()).sqrt())
        for _ in range(epochs):
            for batch in torch.randperm(len(targets)).split(BATCH_WINDOWS):
                optimizer.zero_grad()
                loss(network(inputs[batch]), targets[batch]).backward()
                optimizer.step()
    return nn.utils.parameters_to_vector(network.parameters()).detach().numpy()


def predict(weights: Floats, features: Floats, windows: Ints, layers: int, dense: bool) -> Floats:
    """The probability that the point after each window is abnormal."""
    network = GruNetwork(features.shape[1], layers, dense)
    nn.utils.vector_to_parameters(torch.tensor(weights), network.parameters())
    with torch.inference_mode():
        batches = np.array_split(windows, -(-len(windows) // PREDICT_WINDOWS))
        return torch.cat([network(torch.from_numpy(features[rows])).sigmoid() for rows in batches]).numpy()
