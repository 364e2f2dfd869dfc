"""The moment that shows an event best."""

import numpy as np

from lanewise.render.playback import Playback, RoadUsers
from lanewise.report.wording import Told
from lanewise.run.camera_record import CameraRecord
from lanewise.store.media import event_media
from lanewise.store.tracks import stored_tracks

#: A still is from at most this far from the alarm, at one of this many moments.
REACH_S, MOMENTS = 3.0, 9
#: An offender can still be made out with this share of its box behind others.
HIDDEN_SHARE = 0.2


def still_time(record: CameraRecord, event: Told) -> float:
    """A little after the alarm, which often fires at the picture's edge, unless the offender is hidden then."""
    media = event_media(record.store, event.event_id)
    if media and media.event_id == event.event_id:
        return media.snapshot_s
    since_s, until_s = max(event.start, event.raised - REACH_S), min(event.end, event.raised + REACH_S)
    wanted_s = min((event.raised + event.end) / 2, until_s)
    tracks = stored_tracks(record.store, record.camera, since_s, until_s)
    if event.offender is None or tracks.box is None or not len(tracks):
        return wanted_s
    playback, offender = Playback(tracks), event.offender
    return min(
        [wanted_s, *np.linspace(since_s, until_s, MOMENTS).tolist()],
        key=lambda at_s: (max(hidden_share(playback.at(at_s), offender), HIDDEN_SHARE), abs(at_s - wanted_s)),
    )


def hidden_share(traffic: RoadUsers, offender: str) -> float:
    """The most of its box that any nearer one covers. A box that ends lower in the picture is nearer."""
    ids = list(map(str, traffic.ids))
    if traffic.boxes is None or offender not in ids:
        return 1.0
    own, starts, ends = ids.index(offender), traffic.boxes[:, :2], traffic.boxes[:, :2] + traffic.boxes[:, 2:]
    shared = (np.minimum(ends, ends[own]) - np.maximum(starts, starts[own])).clip(min=0).prod(axis=1)
    return float(shared[ends[:, 1] > ends[own, 1]].max(initial=0) / max(shared[own], 1))
