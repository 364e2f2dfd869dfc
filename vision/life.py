"""A track's record, and the rules of its life: when it is believed, what it is called and when it ends."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracepoints.tracks import Bools, Floats, Ints
from vision import kalman
from vision.boxes import areas, centres, extents
from vision.detections import BICYCLE, CLASSES, MOTORCYCLE, PERSON, VEHICLE

#: Slower than this, in sizes a second, is standing.
LEAST_SPEED = 0.15
#: A track is confirmed by this many detections whose scores add up to this,
LEAST_HITS, LEAST_EVIDENCE = 3, 1.2
#: if they average this over all its looks. Signs and bollards are steadily faint cars and people.
STILL_VEHICLE_SCORE, STILL_PERSON_SCORE = 0.25, 0.4
#: Or it is confirmed by travelling this many sizes as the flow said it would, which trees and rain do not.
LEAST_TRAVEL, LEAST_TRAVEL_PX, LEAST_FLOW_AGREEMENT = 1.0, 12.0, 0.5
#: Seconds that a track survives undetected: unconfirmed, on the move, and standing still.
TENTATIVE_S, MOVING_S, STANDING_S = 0.6, 1.5, 8.0
#: A track ends when less than this share of its box is in the picture.
LEAST_IN_VIEW = 0.25
#: What motion alone has seen stand for longer than any red light has become scenery.
LONGEST_WAIT_S = 180.0
#: Below this mean score the network's name for a track is a guess, and it is just a vehicle.
NAMING_SCORE = 0.025
#: A rider is mostly seen as a person, and a walker hardly ever as a two-wheeler: those votes weigh more.
TWO_WHEELER_WEIGHT = 3.0

TRACK = np.dtype(
    [
        ("id", np.int64),
        ("belief", np.float64, (4, 5)),
        ("votes", np.float64, len(CLASSES)),  # summed scores of the network's detections
        ("looks", np.int64),
        ("hits", np.int64),
        ("seen_s", np.float64),
        ("moved_s", np.float64),
        ("origin", np.float64, 2),
        ("mark", np.float64, 4),  # the whole box from which its growth is next measured
        ("flown", np.float64, 2),  # how far the flow has carried it
        ("travelled", np.bool_),
        ("confirmed", np.bool_),
    ]
)
Records = NDArray[Any]


def voted_classes(tracks: Records) -> Ints:
    """(n,) indices into CLASSES."""
    votes = tracks["votes"].copy()
    named = votes.sum(axis=1) > NAMING_SCORE * tracks["hits"]
    votes[:, [MOTORCYCLE, BICYCLE]] *= TWO_WHEELER_WEIGHT
    return np.where(named, votes.argmax(axis=1), VEHICLE)


def review(tracks: Records, boxes: Floats, speeds: Floats, time: float) -> Bools:
    """After a look: confirm, in place, the tracks that have earned it, and say which live on."""
    tracks["looks"] += 1
    unseen_s = time - tracks["seen_s"]
    travel = centres(boxes) - tracks["origin"]
    distance = np.hypot(*travel.T)
    far = distance > np.maximum(LEAST_TRAVEL * extents(boxes).min(axis=1), LEAST_TRAVEL_PX)
    as_flown = (travel * tracks["flown"]).sum(axis=1) > LEAST_FLOW_AGREEMENT * distance**2
    evidence = tracks["votes"].sum(axis=1)
    usual = np.where(voted_classes(tracks) == PERSON, STILL_PERSON_SCORE, STILL_VEHICLE_SCORE)
    recognised = evidence >= np.maximum(LEAST_EVIDENCE, usual * tracks["looks"] * ~far)
    proven = (unseen_s == 0) & (tracks["hits"] >= LEAST_HITS)
    tracks["confirmed"] |= proven & ((far & as_flown) | recognised)
    tracks["travelled"] |= proven & far & tracks["confirmed"]

    # Judged when last seen: a box that has lost its vehicle also comes to rest, on the empty road.
    tracks["moved_s"][(speeds > LEAST_SPEED) & (unseen_s == 0)] = time
    standing = tracks["moved_s"] < tracks["seen_s"]
    patience_s = np.where(tracks["confirmed"], np.where(standing, STANDING_S, MOVING_S), TENTATIVE_S)
    predicted = tracks["belief"][..., kalman.POSITION]
    in_view = (areas(boxes) > LEAST_IN_VIEW * areas(predicted)) & (extents(boxes).min(axis=1) > 1)
    scenery = (evidence == 0) & (time - tracks["moved_s"] > LONGEST_WAIT_S)
    return (unseen_s <= patience_s) & in_view & ~scenery
