"""Detections to tracks: optical flow carries each box along, and detections correct it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracepoints.tracks import Bools, Floats, Ints
from vision import kalman
from vision import motion_model as model
from vision.association import assign, opposed, overlap, same_kind, similar_size
from vision.boxes import areas, centres, cut_off, extents, iou, share_inside, sizes, within
from vision.detections import CLASSES, VEHICLE, Detections

#: Given boxes and a guess at their velocities: the velocities that the pictures show, and which are sure.
Flow = Callable[[Floats, Floats], tuple[Floats, Bools]]

#: Detections from this score up are matched first, and start tracks even when nothing moves.
STRONG_SCORE = 0.25
#: The overlap that continues a track, for strong detections, weak ones and blobs.
STRONG_OVERLAP, WEAK_OVERLAP, BLOB_OVERLAP = 0.2, 0.35, 0.3
#: A weak detection or a blob starts a track only if it moves at this many sizes a second,
LEAST_SPEED = 0.15
#: and only if less than this share of it lies in a track, or of a track in it.
EXPLAINED_SHARE = 0.5
#: A track is confirmed by this many detections whose scores add up to this,
LEAST_HITS, LEAST_EVIDENCE = 3, 1.2
#: or by travelling this many sizes as the flow said it would, which trees, clocks and rain do not.
LEAST_TRAVEL, LEAST_TRAVEL_PX, LEAST_FLOW_AGREEMENT = 1.0, 12.0, 0.5
#: Seconds that a track survives undetected: unconfirmed, on the move, and standing still.
TENTATIVE_S, MOVING_S, STANDING_S = 0.6, 1.5, 8.0
#: A track ends when less than this share of its box is in the picture.
LEAST_IN_VIEW = 0.25
#: What motion alone has seen stand for longer than any red light has become scenery.
LONGEST_WAIT_S = 180.0

TRACK = np.dtype(
    [
        ("id", np.int64),
        ("belief", np.float64, (4, 5)),
        ("votes", np.float64, len(CLASSES)),  # summed scores of the network's detections
        ("hits", np.int64),
        ("seen_s", np.float64),
        ("moved_s", np.float64),
        ("origin", np.float64, 2),
        ("flown", np.float64, 2),  # how far the flow has carried it
        ("followed", np.bool_),  # by the flow, into the latest picture
        ("travelled", np.bool_),
        ("confirmed", np.bool_),
    ]
)


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that one look found, in steadied working pixels."""

    detections: Detections
    blobs: Floats
    window: Floats
    """The part of the picture that the network saw."""
    flow: Flow


class Tracker:
    """Tracks within one unbroken shot. Call `follow` on every picture used, and `observe` after a look."""

    def __init__(self, frame: Floats, ids: Iterator[int], time: float) -> None:
        self.tracks: NDArray[Any] = np.zeros(0, TRACK)
        self._frame, self._ids, self._time = frame, ids, time

    @property
    def boxes(self) -> Floats:
        return within(self.tracks["belief"][..., kalman.POSITION], self._frame)

    @property
    def velocities(self) -> Floats:
        """(n, 2) in each track's own sizes a second."""
        return model.velocities(self.tracks["belief"]) / sizes(self.boxes)[:, None]

    @property
    def classes(self) -> Ints:
        return voted_classes(self.tracks["votes"])

    def follow(self, time: float, flow: Flow) -> None:
        """Move every track on to `time`. `flow` starts from the picture before."""
        step_s, self._time = time - self._time, time
        if not len(self.tracks):
            return
        tracks, boxes, belief = self.tracks, self.boxes, self.tracks["belief"]
        expected = model.velocities(belief)
        measured, sure = flow(boxes, expected)
        # Flow that the filter cannot believe is that of whatever passes in front, or of the road.
        doubt = belief[..., kalman.VELOCITY_VARIANCE].mean(axis=1, keepdims=True)
        limit = 9 * (doubt + model.flow_variance(boxes, measured))[:, 0]
        tracks["followed"] = sure & (((measured - expected) ** 2).sum(axis=1) < limit)
        tracks["flown"] += measured * step_s * tracks["followed"][:, None]
        belief = self._with_flow(belief, boxes, measured, tracks["followed"])
        tracks["belief"] = kalman.predict(belief, step_s, model.agility(belief))

    def observe(self, evidence: Evidence) -> tuple[Floats, Floats]:
        """Correct, start and end tracks. Returns each track's measured box and score, 0 if it has none."""
        named, blobs = evidence.detections, evidence.blobs
        found = Detections(
            np.r_[named.boxes, blobs],
            np.r_[named.scores, np.zeros(len(blobs))],
            np.r_[named.classes, np.full(len(blobs), VEHICLE)],
        )
        velocity, sure = evidence.flow(found.boxes, np.zeros((len(found), 2)))
        pace = velocity * sure[:, None] / sizes(found.boxes)[:, None]
        match = self._match(found, pace)
        seen = match >= 0
        self._correct(seen, found[match[seen]])
        new = self._newcomers(found, pace, match[seen])
        self._start(found[new], velocity[new], sure[new])
        match = np.r_[match, new]
        alive = self._review(evidence.window)
        self.tracks, match = self.tracks[alive], match[alive]
        boxes, scores, seen = self.boxes, np.zeros(len(match)), match >= 0
        boxes[seen], scores[seen] = found.boxes[match[seen]], np.maximum(found.scores[match[seen]], 0.01)
        return boxes, scores

    def _with_flow(self, belief: Floats, boxes: Floats, velocity: Floats, sure: Bools) -> Floats:
        free = sure[:, None] & ~cut_off(boxes, self._frame)
        variance = np.where(free, model.flow_variance(boxes, velocity), np.inf)
        return kalman.update(belief, kalman.VELOCITY, np.tile(velocity, 2), variance)

    def _match(self, found: Detections, pace: Floats) -> Ints:
        """Each track's detection or -1: strong detections choose first, then weak ones, then blobs."""
        tracks, boxes = self.tracks, self.boxes
        doubt_px = np.sqrt(tracks["belief"][..., kalman.POSITION_VARIANCE].mean(axis=1))
        likeness = overlap(boxes, np.minimum(doubt_px, 1.5 * sizes(boxes)), found.boxes)
        likeness *= same_kind(self.classes[:, None], found.classes) & similar_size(
            boxes[:, None], found.boxes
        )
        likeness *= ~opposed(self.velocities[:, None], pace)
        likeness *= np.where(tracks["confirmed"], 1, 0.8)[:, None]
        match = np.full(len(tracks), -1)
        strong, blob = found.scores >= STRONG_SCORE, found.scores == 0
        for stage, least in (strong, STRONG_OVERLAP), (~strong & ~blob, WEAK_OVERLAP), (blob, BLOB_OVERLAP):
            if stage is blob:  # a blob with a detected vehicle in it is that vehicle, and its shadow
                taken = found.boxes[match[match >= 0]]
                stage = stage & ~_explained(found.boxes, taken)
                crowded = share_inside(boxes[tracks["confirmed"]], found.boxes) > EXPLAINED_SHARE
                stage &= crowded.sum(axis=0) < 2
            rows, columns = assign(likeness * stage * (match < 0)[:, None], least)
            match[rows] = columns
        return match

    def _correct(self, seen: Bools, found: Detections) -> None:
        tracks = self.tracks
        variance = model.box_variance(found.boxes, found.scores)
        tracks["belief"][seen] = kalman.update(tracks["belief"][seen], kalman.POSITION, found.boxes, variance)
        tracks["votes"][seen, found.classes] += found.scores
        tracks["hits"][seen] += 1
        tracks["seen_s"][seen] = self._time

    def _newcomers(self, found: Detections, pace: Floats, matched: Ints) -> Ints:
        """Which detections start tracks."""
        free = np.ones(len(found), bool)
        free[matched] = False
        strong, blob = found.scores >= STRONG_SCORE, found.scores == 0
        known = self.boxes[self.tracks["confirmed"] | (self.tracks["seen_s"] == self._time)]
        new = free & strong & (iou(found.boxes, found.boxes[matched]).max(axis=1, initial=0) < 0.5)
        moving = free & (np.hypot(*pace.T) > LEAST_SPEED)
        for stage in ~strong & ~blob, blob:
            new |= stage & moving & ~_explained(found.boxes, np.r_[known, found.boxes[new]])
        return np.flatnonzero(new)

    def _start(self, found: Detections, velocity: Floats, sure: Bools) -> None:
        born = np.zeros(len(found), TRACK)
        born["id"] = list(islice(self._ids, len(found)))
        born["belief"] = self._with_flow(
            model.first_belief(found.boxes, found.scores), found.boxes, velocity, sure
        )
        born["votes"][np.arange(len(found)), found.classes] = found.scores
        born["hits"], born["origin"] = 1, centres(found.boxes)
        born["seen_s"] = born["moved_s"] = self._time
        self.tracks = np.concatenate([self.tracks, born])

    def _review(self, window: Floats) -> Bools:
        """Confirm the tracks that have earned it, and say which live on."""
        tracks, boxes = self.tracks, self.boxes
        unseen_s = self._time - tracks["seen_s"]
        travel = centres(boxes) - tracks["origin"]
        distance = np.hypot(*travel.T)
        far = distance > np.maximum(LEAST_TRAVEL * extents(boxes).min(axis=1), LEAST_TRAVEL_PX)
        as_flown = (travel * tracks["flown"]).sum(axis=1) > LEAST_FLOW_AGREEMENT * distance**2
        proven = (unseen_s == 0) & (tracks["hits"] >= LEAST_HITS)
        evidence = tracks["votes"].sum(axis=1)
        tracks["confirmed"] |= proven & ((far & as_flown) | (evidence >= LEAST_EVIDENCE))
        tracks["travelled"] |= proven & far & tracks["confirmed"]
        moving = np.hypot(*self.velocities.T) > LEAST_SPEED
        tracks["moved_s"][moving] = self._time
        patience_s = np.where(tracks["confirmed"], np.where(moving, MOVING_S, STANDING_S), TENTATIVE_S)
        predicted = tracks["belief"][..., kalman.POSITION]
        in_view = (areas(boxes) > LEAST_IN_VIEW * areas(predicted)) & (extents(boxes).min(axis=1) > 1)
        scenery = (evidence == 0) & (self._time - tracks["moved_s"] > LONGEST_WAIT_S)
        return (unseen_s <= patience_s) & in_view & ~scenery


def voted_classes(votes: Floats) -> Ints:
    """(n,) from (n, classes) summed scores."""
    return np.where(votes.any(axis=1), votes.argmax(axis=1), VEHICLE)


def _explained(boxes: Floats, known: Floats) -> Bools:
    """Which boxes are part of something known, or have something known as a part."""
    nested = np.maximum(share_inside(boxes, known), share_inside(known, boxes).T)
    return nested.max(axis=1, initial=0) > EXPLAINED_SHARE
