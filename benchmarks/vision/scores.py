"""HOTA and IDF1 on the labelled clips, by TrackEval. Every side is scored by this one function."""

from pathlib import Path

import numpy as np
from trackeval.metrics import HOTA, Identity

from tracepoints.interpolate import at_times
from tracepoints.tracks import Floats, Tracks
from vision.boxes import centres, iou

LABELLED = ("detrac-40852-intersection", "jamcam-blackfriars-1", "jamcam-pentonville")


def score(tracks: Tracks, frame_times: Floats, clip: Path) -> dict[str, float]:
    """Motor vehicles only; skipped frames are interpolated; boxes centred in an ignore region are dropped."""
    truth = np.loadtxt(clip.with_suffix(".gt.csv"), delimiter=",")
    regions = clip.with_suffix(".ignore.csv")
    ignored = edges(np.loadtxt(regions, delimiter=",", ndmin=2) if regions.exists() else np.zeros((0, 4)))
    assert tracks.label is not None
    tracks = at_times(tracks[~tracks.per_point(tracks.on_foot)], frame_times)
    assert tracks.box is not None
    middles = centres(edges(tracks.box))[:, None]
    tracks = tracks[~((middles >= ignored[:, :2]) & (middles <= ignored[:, 2:])).all(axis=2).any(axis=1)]
    assert tracks.box is not None
    true_names, true_ids = np.unique(truth[:, 1], return_inverse=True)
    names, ids = np.unique(tracks.track_id, return_inverse=True)
    frames = [(truth[:, 0] == index + 1, tracks.time == time) for index, time in enumerate(frame_times)]
    data = {
        "num_timesteps": len(frames),
        "num_gt_ids": len(true_names),
        "num_tracker_ids": len(names),
        "num_gt_dets": sum(true.sum() for true, _ in frames),
        "num_tracker_dets": len(tracks),
        "gt_ids": [true_ids[true] for true, _ in frames],
        "tracker_ids": [ids[found] for _, found in frames],
        "similarity_scores": [
            iou(edges(truth[true, 2:6]), edges(tracks.box[found])) for true, found in frames
        ],
    }
    hota = HOTA().eval_sequence(data)
    scores = {name: float(hota[name].mean()) for name in ("HOTA", "DetRe", "DetPr", "AssA")}
    return scores | {"IDF1": float(Identity({"PRINT_CONFIG": False}).eval_sequence(data)["IDF1"])}


def edges(boxes: Floats) -> Floats:
    """From left, top, width and height."""
    return np.c_[boxes[:, :2], boxes[:, :2] + boxes[:, 2:]]
