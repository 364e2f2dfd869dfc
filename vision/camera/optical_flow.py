"""How far things moved between two pictures, by sparse optical flow."""

import cv2
import numpy as np

from tracepoints.tracks import Bools, Floats
from vision.boxes import centres, extents
from vision.pictures import Picture

#: Where a box is sampled, as shares of its extent from its middle: its corners are mostly road.
SAMPLES = np.array([(x, y) for y in (-0.25, 0, 0.25) for x in (-0.25, 0, 0.25)])
#: Small enough to lie on a distant vehicle; 8 fills OpenCV's vector registers.
WINDOW = (8, 8)
#: Halvings of the picture. Each doubles the movement that can be found.
LEVELS = 3
STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)
#: A patch that differs from its match by more grey levels than this is something else.
WORST_MATCH = 22.0
#: Points of one vehicle agree within this many pixels, plus this share of the movement for perspective.
AGREE_PX, AGREE_SHARE = 0.5, 0.25
#: A point followed there and back returns to within this.
ROUND_TRIP_PX = 1.0
#: Fewer of a box's points could agree by chance.
QUORUM = 4
#: Nothing that moved this far last time stops dead: points that move less than this share are the road's.
MOVING_PX, HALT_SHARE = 0.6, 0.3


def point_moves(before: Picture, after: Picture, points: Floats, guess: Floats) -> tuple[Floats, Bools]:
    """(n, 2) each point's movement, searched from a guess, and whether it was found."""
    start = points.astype(np.float32)
    end, found, mismatch = cv2.calcOpticalFlowPyrLK(
        before,
        after,
        start,
        (start + guess).astype(np.float32),
        winSize=WINDOW,
        maxLevel=LEVELS,
        criteria=STOP,
        flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
    )
    moves = end.reshape(-1, 2) - start
    # A point on a blank panel is "not found" at full size, but has been placed by the coarser levels.
    placed = np.abs(moves - guess).max(axis=1) > 0.01
    good = np.where(found.ravel(), mismatch.ravel() < WORST_MATCH, placed)
    return np.where(good[:, None], moves, 0), good


def round_trips(before: Picture, after: Picture, points: Floats) -> Bools:
    """Which points can be followed there and back again."""
    there, found = point_moves(before, after, points, np.zeros(2))
    back, found_again = point_moves(after, before, points + there, np.zeros(2))
    return found & found_again & (np.hypot(*(there + back).T) < ROUND_TRIP_PX)


def consensus(moves: Floats, good: Bools, tolerance_px: float, share: float = 0.0) -> tuple[Floats, Bools]:
    """For (n, points, 2) moves: the mean of the largest group that agrees, and its (n, points) members."""
    as_complex = moves[..., 0] + 1j * moves[..., 1]
    apart = np.abs(as_complex[:, :, None] - as_complex[:, None])
    agree = (apart < tolerance_px + share * np.abs(as_complex)[:, :, None]) & good[:, None] & good[:, :, None]
    members = agree[np.arange(len(moves)), agree.sum(axis=2).argmax(axis=1)]
    return (moves * members[..., None]).sum(axis=1) / np.maximum(members.sum(axis=1), 1)[:, None], members


def box_moves(
    before: Picture, after: Picture, boxes: Floats, guess: Floats, camera_move: Floats
) -> tuple[Floats, Bools]:
    """(n, 2) how far what is in each box moved, less the camera's move, and whether its points agreed."""
    points = centres(boxes)[:, None] + extents(boxes)[:, None] * SAMPLES
    start = np.repeat(guess + camera_move, len(SAMPLES), axis=0)
    moves, good = point_moves(before, after, points.reshape(-1, 2), start)
    moves, expected_px = moves.reshape(points.shape) - camera_move, np.hypot(*guess.T)[:, None]
    on_road = (expected_px > MOVING_PX) & (np.hypot(moves[..., 0], moves[..., 1]) < HALT_SHARE * expected_px)
    move, members = consensus(moves, good.reshape(on_road.shape) & ~on_road, AGREE_PX, AGREE_SHARE)
    return move, members.sum(axis=1) >= QUORUM
