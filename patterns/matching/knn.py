"""The paper's mixed matching: each tracepoint's k nearest trajectories vote for their patterns."""

import numpy as np

from patterns.road.beside import STATIONS
from patterns.road.layout import Road
from tracepoints.tracks import Floats

#: Each pattern is stood for by trajectories at these offsets, in lane widths. With as many for each, a busy
#: lane cannot outvote a quiet one, and the votes follow a user's edits.
OFFSETS_LANES = np.linspace(-0.4, 0.4, 9)
K = len(OFFSETS_LANES)
#: A trajectory further than this many lane widths has no vote.
FARTHEST_LANES = 1.0


def probabilities(road: Road, places: Floats, headings: Floats) -> Floats:
    """(n, patterns) each pattern's share of the votes for (n, 2) ground points. Crossing traffic has none."""
    index, offset = road.coordinates(places)
    station = np.clip(np.rint(index), 0, STATIONS - 1).astype(int)
    agreement = (road.headings[np.arange(len(road))[:, None], station] * headings).sum(axis=2)
    crossing = headings.any(axis=1) & (np.abs(agreement) < 0.5)
    absent = crossing | ~road.alongside(index)
    distance = np.abs(np.where(absent, np.inf, offset).T[..., None] - OFFSETS_LANES).reshape(len(places), -1)
    nearest = np.argpartition(distance, K - 1, axis=1)[:, :K]
    votes = np.zeros((len(places), len(road)))
    counted = np.take_along_axis(distance, nearest, axis=1) < FARTHEST_LANES
    np.add.at(votes, (np.arange(len(places))[:, None], nearest // K), counted / K)
    return votes
