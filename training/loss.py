"""Task-aligned loss (Feng et al., TOOD, 2021): each box is taught to the cells that already answer it best."""

from collections.abc import Sequence

import numba
import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from torchvision.ops import complete_box_iou_loss

from training.examples import IGNORED, Array
from vision.detection.networks.builtin_format import CELL_PX, LARGEST_LOG_EXTENT, USUAL_EXTENT_PX

CELLS_A_BOX, BOX_WEIGHT = 8, 4.0


def loss(maps: torch.Tensor, rows: Sequence[Array]) -> tuple[torch.Tensor, torch.Tensor]:
    """The scores' loss and the boxes', for the network's maps and each crop's rows."""
    maps = maps.permute(0, 2, 3, 1)
    cells = torch.stack(
        torch.meshgrid(torch.arange(maps.shape[2]), torch.arange(maps.shape[1]), indexing="xy"), -1
    )
    extent = maps[..., 2:4].clamp(max=LARGEST_LOG_EXTENT).exp() * USUAL_EXTENT_PX
    middle = (cells + 0.5) * CELL_PX + maps[..., :2] * extent
    boxes, logits = torch.cat([middle - extent / 2, middle + extent / 2], -1), maps[..., 4:]
    answers = boxes.detach().numpy(), logits.detach().sigmoid().contiguous().numpy()
    targets = [_assign(*each) for each in zip(*answers, rows, strict=True)]
    scores, true_boxes, counted = (torch.from_numpy(np.stack(each)) for each in zip(*targets, strict=True))
    weights = scores.sum(-1)
    taught, total = weights > 0, weights.sum().clamp(min=10)
    misfit = complete_box_iou_loss(boxes[taught], true_boxes[taught]) @ weights[taught]
    wrong = binary_cross_entropy_with_logits(logits, scores, counted[..., None], reduction="sum")
    return wrong / total, BOX_WEIGHT * misfit / total


@numba.njit(cache=True)
def _assign(boxes: Array, scores: Array, rows: Array) -> tuple[Array, Array, Array]:
    """Each cell's wanted scores and box, and whether it counts."""
    height, width = scores.shape[:2]
    wanted, true_boxes = np.zeros_like(scores), np.zeros((height, width, 4), np.float32)
    counted, claim = np.ones((height, width), np.float32), np.zeros((height, width))
    for row in rows[np.argsort(rows[:, 4])]:  # the ignored first, so that true boxes overrule them
        # The cells whose middles are in the box, or nearly: a small box may hold none.
        left, top = max(0, int(row[0] / CELL_PX + 0.2)), max(0, int(row[1] / CELL_PX + 0.2))
        right = min(width, max(left + 1, int(row[2] / CELL_PX + 0.8)))
        bottom = min(height, max(top + 1, int(row[3] / CELL_PX + 0.8)))
        counted[top:bottom, left:right] = row[4] != IGNORED
        if row[4] == IGNORED or left >= right or top >= bottom:
            continue
        own, kind = boxes[top:bottom, left:right], int(row[4])
        across = np.maximum(np.minimum(own[..., 2], row[2]) - np.maximum(own[..., 0], row[0]), 0)
        shared = across * np.maximum(np.minimum(own[..., 3], row[3]) - np.maximum(own[..., 1], row[1]), 0)
        both = (own[..., 2] - own[..., 0]) * (own[..., 3] - own[..., 1]) + (row[2] - row[0]) * (
            row[3] - row[1]
        )
        overlap = (shared / (both - shared)).ravel() + 1e-3
        fit = np.sqrt(scores[top:bottom, left:right, kind]).ravel() * overlap**6 + 1e-30
        for index in np.argsort(-fit)[:CELLS_A_BOX]:
            y, x = top + index // (right - left), left + index % (right - left)
            if overlap[index] > claim[y, x]:
                claim[y, x], wanted[y, x], true_boxes[y, x] = overlap[index], 0, row[:4]
                wanted[y, x, kind] = fit[index] / fit.max() * overlap.max()
    return wanted, true_boxes, counted
