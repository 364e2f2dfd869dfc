"""Whether two pictures show the same view, and how far it has shifted."""

from dataclasses import dataclass, field
from typing import Literal

import cv2
import numpy as np

from tracepoints.tracks import Bools, Floats
from vision.pictures import Picture, Size, grey, resized, size_of

Verdict = Literal["same", "different", "unknown"]

#: Pictures are compared at this size, which keeps lane markings and loses noise.
COMPARED_SIZE = (256, 192)
#: The rows compared. Clocks, captions and logos lie above and below, and are alike on different cameras.
TOP_ROW, BOTTOM_ROW = 36, 172
#: Tiles vote separately, so that one watermark or one parked lorry decides nothing.
TILE = (32, 34)
#: The largest shift looked for: a fifth of the width. Beyond it, too much of the road is new.
REACH = 48
#: Contrast, in grey levels, below which detail is taken to be noise.
NOISE_LEVELS = 1.5
#: A tile with less detail than this, after evening out contrast, has nothing to match.
LEAST_DETAIL = 0.3
#: A verdict needs this many tiles with detail.
LEAST_TILES = 8
#: No tile's correlation counts for more than this.
LOUDEST_VOTE = 0.5
#: The tiles' mean correlation is above the first for one view, and below the second for unrelated ones.
SAME_ABOVE, DIFFERENT_BELOW = 0.19, 0.15


@dataclass(frozen=True, eq=False)
class View:
    """What `vision` needs of a scene."""

    size: Size
    road_mask: Bools | None = None
    """Where traffic is known to drive, at any resolution."""
    picture: Picture | None = None
    """The reference that the scene's coordinates belong to, at any resolution."""


@dataclass(frozen=True, eq=False)
class Match:
    verdict: Verdict
    score: float = 0.0
    shift: Floats = field(default_factory=lambda: np.zeros(2))
    """Where things are in the picture, less where they are in the reference, in the picture's pixels."""


def compare_views(reference_picture: Picture, picture: Picture) -> Verdict:
    """Light, weather and small shifts leave a view the "same". Too little to go by is "unknown"."""
    return match_views(reference_picture, picture).verdict


def match_views(reference: Picture, picture: Picture) -> Match:
    """Find the one shift at which the most of the reference's fine detail recurs in the picture."""
    wanted, found = _detail(reference), _detail(picture)
    padded = np.pad(found, REACH)
    votes = []
    for top in range(TOP_ROW, BOTTOM_ROW, TILE[1]):
        for left in range(0, COMPARED_SIZE[0], TILE[0]):
            tile = np.s_[top : top + TILE[1], left : left + TILE[0]]
            if min(wanted[tile].std(), found[tile].std()) > LEAST_DETAIL:
                around = padded[top : top + TILE[1] + 2 * REACH, left : left + TILE[0] + 2 * REACH]
                scale = np.linalg.norm(wanted[tile]) * np.linalg.norm(found[tile])
                votes.append(cv2.matchTemplate(around, wanted[tile], cv2.TM_CCORR) / scale)
    if len(votes) < LEAST_TILES:
        return Match("unknown")
    _, score, _, peak = cv2.minMaxLoc(np.minimum(votes, LOUDEST_VOTE).mean(axis=0))
    if score < SAME_ABOVE:
        return Match("different" if score < DIFFERENT_BELOW else "unknown", score)
    shift = _summit(np.mean(votes, axis=0), *peak) - REACH
    return Match("same", score, shift * size_of(picture) / COMPARED_SIZE)


def _detail(picture: Picture) -> Floats:
    """Fine structure at even contrast: what day and night have in common."""
    small = resized(grey(picture), COMPARED_SIZE).astype(np.float32)
    detail = cv2.GaussianBlur(small, (0, 0), 0.8) - cv2.GaussianBlur(small, (0, 0), 2.0)
    return detail / np.sqrt(cv2.blur(detail**2, (9, 9)) + NOISE_LEVELS**2)


def _summit(surface: Floats, column: int, row: int) -> Floats:
    """The peak near that cell, to a fraction of a pixel."""
    near = np.pad(surface, 2, mode="edge")[row : row + 5, column : column + 5]
    weights = np.maximum(near - (near.max() + near.mean()) / 2, 1e-9)
    steps = np.arange(-2, 3)
    return [column, row] + np.array(
        [weights.sum(axis=0) @ steps, weights.sum(axis=1) @ steps]
    ) / weights.sum()
