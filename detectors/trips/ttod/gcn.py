"""Embeds road segments with a graph convolutional network, trained with no labels.

It takes a second or two and stays on the CPU, where its sums repeat exactly: resuming depends on that.
"""

import numpy as np
import torch
from scipy.sparse import csr_array, diags_array, eye_array
from torch import nn
from torch.nn import functional

from detectors.trips.threads import one_thread
from detectors.trips.ttod.roads.network import CLASS_KM_H, RoadNetwork
from detectors.trips.ttod.training import seeded, weights_of, with_weights
from tracepoints.tracks import Floats

EMBEDDING, HIDDEN = 16, 32
ROUNDS, BATCH_SEGMENTS, LEARNING_RATE, TEMPERATURE = 100, 256, 0.01, 0.2
#: Attributes are logarithms of a measure over these, and not standardised, so that all maps read alike.
USUAL_M, USUAL_KM_H = 60.0, 30.0
ATTRIBUTES = len(CLASS_KM_H) + 3


class Gcn(nn.Module):
    """Two layers. Each weighs a segment's own state beside the mean of its neighbours'."""

    def __init__(self) -> None:
        super().__init__()
        self.first, self.second = nn.Linear(2 * ATTRIBUTES, HIDDEN), nn.Linear(2 * HIDDEN, EMBEDDING)

    def forward(self, inputs: torch.Tensor, own: np.ndarray, adjacency: csr_array) -> torch.Tensor:
        """Embeds the segments `own`, reading only them and their neighbours."""
        near = adjacency[own].tocoo()
        hidden = self.first(inputs[near.col]).relu() * torch.tensor(near.data).float()[:, None]
        around = hidden.new_zeros(len(own), HIDDEN).index_add(0, torch.tensor(near.row).long(), hidden)
        both = torch.cat((self.first(inputs[own]).relu(), around), 1)
        return functional.normalize(self.second(both))


def edge_graph(network: RoadNetwork) -> csr_array:
    """Segments are neighbours where one leads into the other. Each is its own neighbour, and rows add up to 1."""
    rows, shape = np.arange(len(network)), (len(network), len(network.exits))
    into, out_of = (
        csr_array((np.ones(len(rows)), (rows, end)), shape) for end in (network.head, network.tail)
    )
    leads = into @ out_of.T
    joined = ((leads + leads.T + eye_array(len(rows))) > 0).astype(float)
    return csr_array(diags_array(1 / joined.sum(axis=1)) @ joined)


@one_thread()
def train(network: RoadNetwork, seed: int) -> Floats:
    """The weights under which a segment is told from others by a neighbour's embedding (InfoNCE)."""
    adjacency, rng = edge_graph(network), np.random.default_rng(seed)
    inputs = _inputs(network, adjacency)
    with seeded(seed):
        gcn = Gcn()
    optimizer = torch.optim.Adam(gcn.parameters(), LEARNING_RATE)
    for own in rng.integers(len(network), size=(ROUNDS, BATCH_SEGMENTS)):
        neighbour = adjacency.indices[rng.integers(adjacency.indptr[own], adjacency.indptr[own + 1])]
        these, those = gcn(inputs, np.r_[own, neighbour], adjacency).chunk(2)
        optimizer.zero_grad()
        functional.cross_entropy(these @ those.T / TEMPERATURE, torch.arange(len(own))).backward()
        optimizer.step()
    return weights_of(gcn)


def embed(weights: Floats, network: RoadNetwork) -> Floats:
    """(segments, EMBEDDING) for any map, whether trained on or not."""
    adjacency = edge_graph(network)
    gcn = with_weights(Gcn, weights).cpu()
    return gcn(_inputs(network, adjacency), np.arange(len(network)), adjacency).numpy()


def _inputs(network: RoadNetwork, adjacency: csr_array) -> torch.Tensor:
    measures = network.metres / USUAL_M, network.limit_km_h / USUAL_KM_H, network.observed_km_h / USUAL_KM_H
    attributes = np.column_stack((np.eye(len(CLASS_KM_H))[network.road_class], *np.log(measures)))
    return torch.tensor(np.hstack((attributes, adjacency @ attributes))).float()
