"""Detections to tracks: optical flow carries each box along, and detections correct it."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from tracepoints.tracks import Bools, Floats, Ints
from vision.assignment import assign
from vision.boxes import OUTWARDS, centres, cut_off, iou, share_inside, sizes, within
from vision.detection.detections import PERSON, Detections, same_kind
from vision.detection.fusion import FusedDetections
from vision.tracking import kalman
from vision.tracking import motion_model as model
from vision.tracking.association import opposed, overlap, similar_size
from vision.tracking.lifecycle import LEAST_SPEED, TRACK, Records, review, vote, voted_classes
from vision.tracking.perspective import Perspective

#: Given boxes and a guess at their velocities: the velocities that the pictures show, and which are sure.
Flow = Callable[[Floats, Floats], tuple[Floats, Bools]]

#: Detections from this score up are matched first, and start tracks even when nothing moves.
STRONG_SCORE = 0.25
#: The overlap that continues a track, for strong detections and for weak ones.
STRONG_OVERLAP, WEAK_OVERLAP = 0.2, 0.35
#: A weak detection starts a track only if it moves, and has less than this share in common with one.
EXPLAINED_SHARE = 0.5
#: A strong one starts a track unless it overlaps another track's detection by this much.
TWIN_IOU = 0.5
#: An unconfirmed track's claim to a detection counts this much.
TENTATIVE_WEIGHT = 0.8
#: A prediction's uncertainty is honoured up to this many of its sizes.
WIDEST_SEARCH = 1.5
#: Flow further than this many standard deviations from the expected is not the vehicle's.
FLOW_GATE = 3.0
#: A vehicle this surely named, at this many sizes a second, is lost if the main detector seldom runs.
MISSED_SCORE, MISSED_SPEED = 0.4, 2.0


class Tracker:
    """Tracks within one unbroken shot. Call `follow` on every picture used, and `observe` after a detection pass."""

    def __init__(self, frame: Floats, ids: Iterator[int], time: float, perspective: Perspective) -> None:
        self._perspective = perspective
        self.tracks: Records = np.zeros(0, TRACK)
        self.ended = self.tracks
        """Those that the last detection pass ended."""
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
        return voted_classes(self.tracks)

    @property
    def missed(self) -> bool:
        """Whether a brisk vehicle has just been seen that only the main detector ever finds."""
        tracks = self.tracks
        named = (tracks["seen_s"] == self._time) & (tracks["votes"].sum(axis=1) > MISSED_SCORE)
        brisk = (np.hypot(*self.velocities.T) > MISSED_SPEED) & (self.classes != PERSON)
        return bool((named & brisk & ~tracks["own"].any(axis=1)).any())

    def follow(self, time: float, flow: Flow, frame: Floats) -> None:
        """Move every track on to `time`, when the camera sees `frame`. `flow` starts from the picture before."""
        step_s, self._time, self._frame = time - self._time, time, frame
        if not len(self.tracks):
            return
        tracks, boxes, belief = self.tracks, self.boxes, self.tracks["belief"]
        expected = model.velocities(belief)
        measured, sure = flow(boxes, expected)
        # Flow that the filter cannot believe is that of whatever passes in front, or of the road.
        uncertainty = belief[..., kalman.VELOCITY_VARIANCE].mean(axis=1, keepdims=True)
        limit = FLOW_GATE**2 * (uncertainty + model.flow_variance(boxes, measured))[:, 0]
        followed = sure & (((measured - expected) ** 2).sum(axis=1) < limit)
        tracks["flown"] += measured * step_s * followed[:, None]
        tracks["flow"] = np.where(followed[:, None], measured, np.nan)
        belief = self._with_flow(belief, boxes, measured, followed)
        tracks["belief"] = kalman.predict(belief, *model.step(belief, step_s, self._perspective.plane))

    def observe(self, fused: FusedDetections, flow: Flow) -> tuple[Floats, Floats]:
        """Correct, start and end tracks. Returns each track's measured box and score, 0 if it has none."""
        found = fused.found
        velocity, sure = flow(found.boxes, np.zeros((len(found), 2)))
        pace = velocity * sure[:, None] / sizes(found.boxes)[:, None]
        match = self._match(found, pace)
        seen = match >= 0
        self._correct(seen, found[match[seen]])
        new = self._newcomers(found, pace, match[seen])
        self._start(found[new], velocity[new], sure[new])
        match = np.r_[match, new]
        vote(self.tracks, fused, match)
        alive = review(
            self.tracks, self.boxes, model.velocities(self.tracks["belief"]), self._time, fused.asked
        )
        self.tracks, self.ended, match = self.tracks[alive], self.tracks[~alive], match[alive]
        boxes, scores, seen = self.boxes, np.zeros(len(match)), match >= 0
        boxes[seen], scores[seen] = found.boxes[match[seen]], found.scores[match[seen]]
        return boxes, scores

    def hold(self, track: Records, box: Floats) -> None:
        """Put a track back in the box where it stands, if it has ended or a passing vehicle has carried it off."""
        if track["id"] not in self.tracks["id"]:
            self.tracks = np.concatenate([self.tracks, track])
        own, variance = self.tracks["id"] == track["id"], model.box_variance(box[None], np.zeros(1))
        self.tracks["belief"][own], self.tracks["mark"][own] = (
            kalman.start(box[None], variance, np.zeros((1, 1))),
            0,
        )

    def _with_flow(self, belief: Floats, boxes: Floats, velocity: Floats, sure: Bools) -> Floats:
        entering = cut_off(boxes, self._frame) & (velocity[:, [0, 1, 0, 1]] * OUTWARDS < 0)
        free = sure[:, None] & ~entering
        variance = np.where(free, model.flow_variance(boxes, velocity), np.inf)
        edges = model.edge_velocities(boxes, velocity, self._perspective.plane)
        return kalman.update(belief, kalman.VELOCITY, edges, variance)

    def _match(self, found: Detections, pace: Floats) -> Ints:
        """Each track's detection or -1: strong detections choose first, then weak ones."""
        tracks, boxes = self.tracks, self.boxes
        uncertainty_px = np.sqrt(tracks["belief"][..., kalman.POSITION_VARIANCE].mean(axis=1))
        likeness = overlap(boxes, np.minimum(uncertainty_px, WIDEST_SEARCH * sizes(boxes)), found.boxes)
        likeness *= same_kind(self.classes[:, None], found.classes) & similar_size(
            boxes[:, None], found.boxes
        )
        likeness *= ~opposed(self.velocities[:, None], pace)
        likeness *= np.where(tracks["confirmed"], 1, TENTATIVE_WEIGHT)[:, None]
        match = np.full(len(tracks), -1)
        strong = found.scores >= STRONG_SCORE
        for stage, least in (strong, STRONG_OVERLAP), (~strong, WEAK_OVERLAP):
            rows, columns = assign(likeness * stage * (match < 0)[:, None], least)
            match[rows] = columns
        return match

    def _correct(self, seen: Bools, found: Detections) -> None:
        tracks = self.tracks
        beyond = (tracks["belief"][seen, :, kalman.POSITION] - found.boxes) * OUTWARDS > 0
        vague = cut_off(found.boxes, self._frame) & beyond
        variance = model.box_variance(found.boxes, found.scores, vague)
        tracks["belief"][seen] = kalman.update(tracks["belief"][seen], kalman.POSITION, found.boxes, variance)
        tracks["hits"][seen] += 1
        tracks["seen_s"][seen] = self._time
        self._learn_perspective(np.flatnonzero(seen), found.boxes)

    def _learn_perspective(self, rows: Ints, boxes: Floats) -> None:
        marks = self.tracks["mark"][rows]
        whole, marked = ~cut_off(boxes, self._frame).any(axis=1), marks.any(axis=1)
        apart = whole & marked & (np.hypot(*(centres(boxes) - centres(marks)).T) > sizes(boxes))
        usable = apart & self.tracks["confirmed"][rows] & (self.classes[rows] != PERSON)
        self._perspective.learn(marks[usable], boxes[usable])
        renewed = usable | (whole & ~marked)
        self.tracks["mark"][rows[renewed]] = boxes[renewed]

    def _newcomers(self, found: Detections, pace: Floats, matched: Ints) -> Ints:
        """Which detections start tracks."""
        free = np.ones(len(found), bool)
        free[matched] = False
        strong = found.scores >= STRONG_SCORE
        known = self.boxes[self.tracks["confirmed"] | (self.tracks["seen_s"] == self._time)]
        new = free & strong & (iou(found.boxes, found.boxes[matched]).max(axis=1, initial=0) < TWIN_IOU)
        moving = free & (np.hypot(*pace.T) > LEAST_SPEED)
        new |= ~strong & moving & ~_explained(found.boxes, np.r_[known, found.boxes[new]])
        return np.flatnonzero(new)

    def _start(self, found: Detections, velocity: Floats, sure: Bools) -> None:
        born = np.zeros(len(found), TRACK)
        born["id"] = list(islice(self._ids, len(found)))
        born["belief"] = self._with_flow(
            model.first_belief(found.boxes, model.box_variance(found.boxes, found.scores)),
            found.boxes,
            velocity,
            sure,
        )
        born["flow"] = np.where(sure[:, None], velocity, np.nan)
        born["hits"], born["origin"] = 1, centres(found.boxes)
        born["seen_s"] = born["moved_s"] = self._time
        self.tracks = np.concatenate([self.tracks, born])


def _explained(boxes: Floats, known: Floats) -> Bools:
    """Which boxes are part of something known, or have something known as a part."""
    nested = np.maximum(share_inside(boxes, known), share_inside(known, boxes).T)
    return nested.max(axis=1, initial=0) > EXPLAINED_SHARE
