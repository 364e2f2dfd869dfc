"""Dynamic time warping between all pairs of paths."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tracepoints.kernel_cache import njit
from tracepoints.tracks import Floats

#: Pairs worked side by side. The inner loops run across them, which is what lets them vectorise.
BLOCK = 64
#: Another thread pays for itself with this many blocks to do.
THREAD_BLOCKS = 200


def dtw_matrix(paths: Floats, others: Floats | None = None, open_ended: bool = False) -> Floats:
    """DTW from each of (n, points, 2) paths to each of the others, or to each other.

    An entry is the root of the summed squares along the best alignment. With `open_ended`, entry [a, b] is
    how far a lies from being a part of b: each point of a is measured, in order, to a segment of b, and the
    rest of b costs nothing. Where along a lane two tracks begin then no longer hides which lanes they are in.

    >>> paths = np.array([[[1, 1], [2, 1]], [[0, 0], [9, 0]]])
    >>> (dtw_matrix(paths, open_ended=True)[0] ** 2).round().tolist()
    [0.0, 2.0]
    """
    symmetric = others is None and not open_ended
    others = paths if others is None else others
    origin = paths.mean(axis=(0, 1))  # float32 keeps centimetres only near the origin
    count, points, _ = others.shape
    blocks = -(-count // BLOCK)
    padded = np.zeros((blocks * BLOCK, points, 2), np.float32)
    padded[:count] = others - origin
    steps = np.diff(padded, axis=1, append=padded[:, -1:])
    columns = np.dstack((padded, steps, 1 / np.maximum((steps**2).sum(axis=2), 1e-30)))
    packed = columns.reshape(blocks, BLOCK, points, 5).transpose(0, 3, 2, 1).reshape(blocks, 5, -1)
    squares = np.zeros((len(paths), blocks * BLOCK), np.float32)
    centred = np.ascontiguousarray(paths - origin, np.float32)
    packed, threads = (
        np.ascontiguousarray(packed),
        min(os.cpu_count() or 1, len(paths) * blocks // THREAD_BLOCKS + 1),
    )
    # Not numba's own threads: their default pool aborts the process when two cameras learn at once.
    with ThreadPoolExecutor(threads) as pool:
        list(
            pool.map(
                lambda first: _rows(centred, packed, first, threads, open_ended, symmetric, squares),
                range(threads),
            )
        )
    distances = np.sqrt(squares[:, :count])
    return np.maximum(distances, distances.T) if symmetric else distances


@njit(cache=True, nogil=True)
def _rows(
    paths: Floats, packed: Floats, first: int, step: int, open_ended: bool, symmetric: bool, out: Floats
) -> None:
    for row in range(first, len(paths), step):
        for block in range(row // BLOCK if symmetric else 0, len(packed)):
            out[row, block * BLOCK : (block + 1) * BLOCK] = _warp(paths[row], packed[block], open_ended)


@njit(cache=True, fastmath=True)
def _warp(path: Floats, others: Floats, open_ended: bool) -> Floats:
    """Summed squares between one path and a block of others. Cell `j * BLOCK + k` is point j of other k."""
    xs, ys, steps_x, steps_y, inverse_squares = others[0], others[1], others[2], others[3], others[4]
    zero, one, far = np.float32(0), np.float32(1), np.float32(1e30)
    cells = len(xs)
    above, here = np.full(cells + BLOCK, far), np.full(cells + BLOCK, far)
    above[: len(above) if open_ended else BLOCK] = zero
    for i in range(len(path)):
        x, y = path[i, 0], path[i, 1]
        here[:BLOCK] = far
        if open_ended:
            for c in range(cells):
                dx, dy = x - xs[c], y - ys[c]
                along = (dx * steps_x[c] + dy * steps_y[c]) * inverse_squares[c]
                along = _least(along if along > zero else zero, one)
                dx, dy = dx - along * steps_x[c], dy - along * steps_y[c]
                here[c + BLOCK] = _least(above[c + BLOCK] + dx * dx + dy * dy, here[c])
        else:
            for c in range(cells):
                dx, dy = x - xs[c], y - ys[c]
                here[c + BLOCK] = dx * dx + dy * dy + _least(_least(above[c + BLOCK], above[c]), here[c])
        above, here = here, above
    return above[cells:]


@njit(inline="always")
def _least(a: np.float32, b: np.float32) -> np.float32:
    return a if a < b else b  # min() also orders NaNs, which costs the vector instruction
