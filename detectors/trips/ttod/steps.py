"""Routes as the networks read them: a few dozen steps, each a run of segments seen from the destination.

Nothing here names a place or a segment, so what is learned on one map holds on another.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from detectors.trips.ttod.roads.network import RoadNetwork
from tracepoints.tracks import Bools, Floats, Ints

#: A longer route shares its segments among this many steps, so that no trip costs more than another.
STEPS = 24
#: Ways out of a junction that the decoder chooses among.
CHOICES = 4
#: A turn's loss is counted in these: about a block, and the time to drive it.
LOSS_M, LOSS_S = 100.0, 15.0
#: No turn loses more blocks than this, not even one with no way back.
MOST_LOSS = 20.0
#: A step that loses a tenth of the best route's cost reads as about 1.
LOSS_SCALE = 16.0
MEASURES, CHOICE_MEASURES, TOTALS = 6, 2, 2


class Steps(NamedTuple):
    used: Bools
    """(routes, STEPS) false after a short route's end."""
    measures: Floats
    """(routes, STEPS, 6) in length and in time: what the step loses, what is lost so far, and what remains."""
    choices: Ints
    """(routes, STEPS, CHOICES) the segments open at each step's start, the one taken first; or -1."""
    choice_losses: Floats
    """(routes, STEPS, CHOICES, 2) what each of those loses."""
    last: Ints
    """(routes,) the destination's segment."""
    totals: Floats
    """(routes, 2) the logarithm of its length over the shortest way's, and of its time over the quickest's."""
    pooling: csr_array
    """(routes * STEPS, segments) each step's segments, weighted by length."""


def steps_of(network: RoadNetwork, routes: list[Ints]) -> Steps:
    count, costs = len(routes), np.column_stack((network.metres, network.seconds))
    used, totals = np.zeros((count, STEPS), bool), np.zeros((count, TOTALS), np.float32)
    measures = np.zeros((count, STEPS, MEASURES), np.float32)
    choices = np.full((count, STEPS, CHOICES), -1)
    choice_losses = np.zeros((count, STEPS, CHOICES, CHOICE_MEASURES), np.float32)
    last, step_of, shares = np.array([route[-1] for route in routes]), [], []
    destination, order = -1, np.argsort(network.head[last], kind="stable")
    for row in order:
        route = routes[row]
        if destination != (destination := network.head[route[-1]]):
            remaining = np.column_stack([network.towards(destination, cost).remaining for cost in costs.T])
        size = min(STEPS, len(route))
        starts = np.arange(size) * len(route) // size
        best, ahead = remaining[network.tail[route[0]]], remaining[network.tail[route]]
        lost = np.add.reduceat(costs[route] + remaining[network.head[route]] - ahead, starts).clip(0) / best
        shown = LOSS_SCALE * lost, LOSS_SCALE / 4 * lost.cumsum(axis=0), ahead[starts] / best
        used[row, :size], measures[row, :size] = True, np.log1p(np.hstack(shown))
        totals[row] = np.log(costs[route].sum(axis=0) / best)
        open_ = choices[row, :size] = _choices(network, route[starts])
        losses = (costs[open_] + remaining[network.head[open_]] - ahead[starts, None]) / (LOSS_M, LOSS_S)
        choice_losses[row, :size] = np.log1p(losses.clip(0, MOST_LOSS))
        step = np.searchsorted(starts, np.arange(len(route)), "right") - 1
        step_of.append(row * STEPS + step)
        shares.append(network.metres[route] / np.bincount(step, network.metres[route])[step])
    cells = np.concatenate(step_of), np.concatenate([routes[row] for row in order])
    pooling = csr_array((np.concatenate(shares).astype(np.float32), cells), (count * STEPS, len(network)))
    return Steps(used, measures, choices, choice_losses, last, totals, pooling)


def _choices(network: RoadNetwork, taken: Ints) -> Ints:
    first, end = network.exits[network.tail[taken], None], network.exits[network.tail[taken] + 1, None]
    turns = np.arange(CHOICES)
    return np.where(turns < end - first, first + (taken[:, None] - first + turns) % (end - first), -1)
