"""A track's record, and the rules of its life: when it is believed, what it is called and when it ends."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracepoints.tracks import Bools, Floats, Ints
from vision.boxes import areas, centres, extents, grown, share_inside, sizes
from vision.detection.detections import BICYCLE, CLASSES, MOTORCYCLE, PERSON, UPRIGHT, VEHICLE
from vision.detection.fusion import FusedDetections
from vision.detection.networks import builtin_format
from vision.tracking import kalman

#: Slower than this, in sizes a second, is standing.
LEAST_SPEED = 0.15
#: A track is confirmed by this many detections, if the main detector's scores add up to the second of these,
#: or the built-in one's to the third. Where there is a main detector, only it can vouch for what stands still.
LEAST_HITS, LEAST_MAIN, LEAST_EVIDENCE = 3, 0.6, 1.2
#: What stands still must average this over its detection passes. Signs and bollards are steadily faint cars and people.
STILL_VEHICLE_SCORE, STILL_PERSON_SCORE = 0.25, 0.4
#: Or it is confirmed by travelling this many sizes as the flow said it would, which trees and rain do not.
LEAST_TRAVEL, LEAST_TRAVEL_PX, LEAST_FLOW_AGREEMENT = 1.0, 12.0, 0.5
#: One that crosses a corner of the view has time for fewer detections, if their scores add up to this.
GLIMPSE_HITS, GLIMPSE_EVIDENCE = 2, 0.3
#: Seconds that a track survives undetected: unconfirmed, on the move, and standing still.
TENTATIVE_S, MOVING_S, STANDING_S = 0.6, 1.5, 8.0
#: A track ends when less than this share of its box is in the picture.
LEAST_IN_VIEW = 0.25
#: Below this mean score the main detector's name for a track is a guess, and the built-in one's is taken.
MAIN_SCORE = 0.025
#: A rider is mostly seen as a person, and a walker hardly ever as a two-wheeler: those votes weigh more.
TWO_WHEELER_WEIGHT = 3.0
#: A person who averages more heights a second than this is riding something that the network missed.
RIDING_SPEED = 2.8
#: An unnamed track is the tip of a shadow or of a headlight's beam while it keeps pace, to within this share,
#: with a track this many times its size, no more than this many of that one's sizes away.
ATTACHED_SHARE, PARENT_SIZE, ATTACHED_GAP = 0.5, 3.0, 1.5
#: Or it is a piece of any larger one, if this share of it lies in that one's box grown by this share.
PIECE_SHARE, PIECE_MARGIN = 0.6, 0.15

TRACK = np.dtype(
    [
        ("id", np.int64),
        ("belief", np.float64, (4, 5)),
        ("votes", np.float64, len(CLASSES)),  # the main detector's summed scores
        ("own", np.float64, 2),  # the built-in network's, for a vehicle and for a person
        ("asked", np.int64),  # how many of its detection passes the main detector shared
        ("looks", np.int64),
        ("hits", np.int64),
        ("seen_s", np.float64),
        ("moved_s", np.float64),
        ("origin", np.float64, 2),
        ("mark", np.float64, 4),  # the whole box from which its growth is next measured
        ("flown", np.float64, 2),  # how far the flow has carried it
        ("flow", np.float64, 2),  # its velocity by the latest flow, or NaN
        ("extents", np.float64, 2),  # summed over its hits
        ("speeds", np.float64),  # in pixels a second, summed over its hits
        ("travelled", np.bool_),
        ("confirmed", np.bool_),
    ]
)
Records = NDArray[Any]


def vote(tracks: Records, fused: FusedDetections, match: Ints) -> None:
    """Add, in place, the scores of each track's match, where it has one."""
    seen = match >= 0
    tracks["votes"][seen] += fused.names[match[seen]]
    tracks["own"][seen] += fused.own[match[seen]]
    tracks["asked"] += fused.asked
    tracks["looks"] += 1


def voted_classes(tracks: Records) -> Ints:
    """(n,) indices into CLASSES."""
    votes = tracks["votes"].copy()
    named = votes.sum(axis=1) > MAIN_SCORE * tracks["asked"]
    votes[:, [MOTORCYCLE, BICYCLE]] *= TWO_WHEELER_WEIGHT
    classes = np.where(named, votes.argmax(axis=1), builtin_format.CLASSES[tracks["own"].argmax(axis=1)])
    width, height = tracks["extents"].T
    classes[(classes == PERSON) & (height < UPRIGHT * width)] = VEHICLE
    classes[(classes == PERSON) & (tracks["speeds"] > RIDING_SPEED * height)] = MOTORCYCLE
    return classes


def review(tracks: Records, boxes: Floats, velocities: Floats, time: float, asked: bool) -> Bools:
    """After a detection pass: confirm, in place, the tracks that have earned it, and say which live on.

    `velocities` are in pixels a second. `asked` says whether the main detector shared the pass.
    """
    unseen_s = time - tracks["seen_s"]
    seen, speeds = unseen_s == 0, np.hypot(*velocities.T)
    tracks["extents"][seen] += extents(boxes[seen])
    tracks["speeds"][seen] += speeds[seen]
    classes = voted_classes(tracks)
    attached = ~tracks["confirmed"] & (classes == VEHICLE)
    attached[attached] = _attached_to(boxes[attached], velocities[attached], boxes, velocities)
    tracks["origin"][attached], tracks["flown"][attached] = centres(boxes[attached]), 0
    travel = centres(boxes) - tracks["origin"]
    distance = np.hypot(*travel.T)
    far = distance > np.maximum(LEAST_TRAVEL * extents(boxes).min(axis=1), LEAST_TRAVEL_PX)
    as_flown = (travel * tracks["flown"]).sum(axis=1) > LEAST_FLOW_AGREEMENT * distance**2
    named, own = tracks["votes"].sum(axis=1), tracks["own"].sum(axis=1)
    usual = np.where(classes == PERSON, STILL_PERSON_SCORE, STILL_VEHICLE_SCORE)
    alone = far | (tracks["asked"] == 0)
    recognised = named >= np.maximum(LEAST_MAIN, usual * tracks["asked"] * ~far)
    recognised |= alone & (own >= np.maximum(LEAST_EVIDENCE, usual * tracks["looks"] * ~far))
    proven = seen & (tracks["hits"] >= LEAST_HITS)
    glimpsed = seen & (tracks["hits"] >= GLIMPSE_HITS) & (named + own >= GLIMPSE_EVIDENCE) & far & as_flown
    tracks["confirmed"] |= glimpsed | (proven & ((far & as_flown) | recognised))
    tracks["travelled"] |= proven & far & tracks["confirmed"]

    # Judged when last seen: a box that has lost its vehicle also comes to rest, on the empty road.
    tracks["moved_s"][seen & (speeds > LEAST_SPEED * sizes(boxes))] = time
    standing = tracks["moved_s"] < tracks["seen_s"]
    patience_s = np.where(tracks["confirmed"], np.where(standing, STANDING_S, MOVING_S), TENTATIVE_S)
    predicted = tracks["belief"][..., kalman.POSITION]
    in_view = (areas(boxes) > LEAST_IN_VIEW * areas(predicted)) & (extents(boxes).min(axis=1) > 1)
    # What the main detector alone can see must last until that is asked again.
    awaited = (named > 0) & (not asked) & (unseen_s < MOVING_S)
    return ((unseen_s <= patience_s) | awaited) & in_view


def _attached_to(boxes: Floats, velocities: Floats, others: Floats, their_velocities: Floats) -> Bools:
    gaps = np.maximum(boxes[:, None, :2] - others[:, 2:], others[:, :2] - boxes[:, None, 2:]).max(axis=2)
    slip = np.linalg.norm(velocities[:, None] - their_velocities, axis=2)
    beside = (gaps < ATTACHED_GAP * sizes(others)) & (sizes(others) > PARENT_SIZE * sizes(boxes)[:, None])
    beside |= (share_inside(boxes, grown(others, PIECE_MARGIN)) > PIECE_SHARE) & (
        areas(others) > areas(boxes)[:, None]
    )
    return (beside & (slip < ATTACHED_SHARE * np.hypot(*their_velocities.T))).any(axis=1)
