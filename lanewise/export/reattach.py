"""Carrying verdicts over to new events of the same incidents, which are known by the road user's path.

Camera names, track ids and event ids play no part, since a re-analysis may change them all.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from lanewise.footage import Footage, Source, seconds_at
from lanewise.render.captions import BLAMELESS_KINDS
from lanewise.store import Store
from lanewise.store.media import fingerprints
from lanewise.store.verdicts import detach_verdict, unmatched_verdicts
from tracepoints.tracks import Floats, Tracks

#: Two events of one road user are one incident if they start this close together, or share this much of the shorter.
SAME_S, SAME_SHARE = 1.5, 0.5
#: A verdict keeps this many points of its road user's path.
PATH_POINTS = 16
#: Two trackers' times for one vehicle may differ by these, which are all less than a following car's headway.
LAGS_S = np.linspace(-0.4, 0.4, 9)
#: Two paths are one road user's if they stay within this share of its width, or of a lane's where it has no box.
SAME_WIDTHS = 0.5


def detach_verdicts(
    store: Store, camera: str, tracks: Tracks, event_ids: Collection[str] | None = None
) -> None:
    """Before the camera's events are deleted, all or those named. `tracks` are those that raised them."""
    query = "SELECT e.* FROM verdicts JOIN events e USING (event_id) WHERE e.camera = ?"
    rows = _track_rows(tracks)
    for event in store.execute(query, (camera,)).fetchall():
        if event_ids is None or event["event_id"] in event_ids:
            track = tracks[rows[str(event["track_id"])]]
            times = np.linspace(event["start"] - SAME_S, event["raised"] + SAME_S, PATH_POINTS)
            times = np.unique(times.clip(track.time[0], track.time[-1])) if len(track) else times[:0]
            path = np.c_[times - event["start"], _places(track, times)].tolist() if len(track) else []
            detach_verdict(store, event["event_id"], path)


def reattach_verdicts(store: Store, cameras: Sequence[tuple[Footage, float]]) -> None:
    """Give each verdict without an event the closest that is its incident. One that finds none is kept.

    Each camera comes with its lane width.
    """
    waiting, pairs = store.execute("SELECT * FROM verdicts WHERE event_id IS NULL").fetchall(), []
    rows = {footage: _track_rows(footage.tracks) for footage, _ in cameras} if waiting else {}
    timelines, lane_widths = _Timelines(store, list(rows)), dict(cameras)
    for said in waiting:
        for footage, start in timelines.starts_of(said):
            for event in _at_the_same_time(store, footage.camera, said, start):
                track = footage.tracks[rows[footage][str(event["track_id"])]]
                if (apart := _widths_apart(said, start, track, lane_widths[footage])) <= SAME_WIDTHS:
                    cost = apart + abs(event["start"] - start)
                    pairs.append((cost, -said["given_unix"], said["id"], event["event_id"]))
    store.executemany(  # an event that is taken stays so, since event_id is unique
        "UPDATE OR IGNORE verdicts SET event_id = ? WHERE id = ? AND event_id IS NULL",
        [(event_id, verdict_id) for *_, verdict_id, event_id in sorted(pairs)],
    )


def unmatched_notices(store: Store) -> list[str]:
    if not (count := len(unmatched_verdicts(store))):
        return []
    what = "1 verdict or note finds" if count == 1 else f"{count} verdicts or notes find"
    return [f"{what} no event now. The review page and report.html list what is kept."]


class _Timelines:
    """Where an incident lies on today's timelines, which move when files are added, renamed or regrouped."""

    def __init__(self, store: Store, cameras: Sequence[Footage]) -> None:
        known = fingerprints(store)
        self._cameras = cameras
        self._sources = [(footage, source) for footage in cameras for source in footage.sources]
        self._by_content: dict[str | None, list[tuple[Footage, Source]]] = defaultdict(list)
        self._by_name: dict[str | None, list[tuple[Footage, Source]]] = defaultdict(list)
        for footage, source in self._sources:
            if source.path:
                self._by_name[json.dumps(source.path.name)].append((footage, source))
            if source.path in known:
                self._by_content[known[source.path]].append((footage, source))

    def starts_of(self, said: sqlite3.Row) -> list[tuple[Footage, float]]:
        """In the file of the same content, or else of the same name; or else by the wall clock or the timeline."""
        if files := self._by_content[said["fingerprint"]] or self._by_name[said["source"]]:
            return [(footage, source.shift_s + said["source_start"]) for footage, source in files]
        clocked = [
            (footage, source) for footage, source in self._sources if source.clock and source.clock.tzinfo
        ]
        if said["start_unix"] is None or not clocked:
            return [(footage, said["start"]) for footage in self._cameras]
        starts = ((footage, source, seconds_at(source, said["start_unix"])) for footage, source in clocked)
        return [(footage, at) for footage, s, at in starts if s.start_s - SAME_S <= at <= s.end_s + SAME_S]


def _at_the_same_time(store: Store, camera: str, said: sqlite3.Row, start: float) -> Iterator[sqlite3.Row]:
    lasted_s = said["end"] - said["start"]
    query = "SELECT * FROM events WHERE camera = ? AND start BETWEEN ? AND ? AND kind = ?"
    reach_s = max(SAME_S, lasted_s)
    for event in store.execute(query, (camera, start - reach_s, start + reach_s, said["kind"])):
        shared_s = min(event["end"], start + lasted_s) - max(event["start"], start)
        shorter_s = min(lasted_s, event["end"] - event["start"])
        if abs(event["start"] - start) <= SAME_S or shared_s > SAME_SHARE * shorter_s:
            yield event


def _widths_apart(said: sqlite3.Row, start: float, track: Tracks, lane_width: float) -> float:
    """How far the track runs from the verdict's path. One that version 1 left without an event has a single point."""
    if not len(track):
        return np.inf
    widths = np.full(len(track), lane_width)
    if track.box is not None:
        widths = np.where(track.box[:, 2] > 0, np.fmin(track.box[:, 2], 2 * lane_width), widths)
    if said["kind"] in BLAMELESS_KINDS:  # any vehicle may complete a queue, so only its place counts
        return float((np.hypot(*(track.xy - (said["x"], said["y"])).T) / widths).min())
    path = np.array(
        json.loads(said["path"] or "null") or [(said["raised"] - said["start"], said["x"], said["y"])]
    )
    times = start + path[:, 0] + LAGS_S[:, None]
    apart = np.linalg.norm(_places(track, times) - path[:, 1:], axis=-1) / np.interp(
        times, track.time, widths
    )
    apart[(times < track.time[0] - LAGS_S[-1]) | (times > track.time[-1] + LAGS_S[-1])] = np.inf
    return float(np.median(apart, axis=1).min())


def _places(track: Tracks, times: Floats) -> Floats:
    return np.stack([np.interp(times, track.time, axis) for axis in track.xy.T], axis=-1)


def _track_rows(tracks: Tracks) -> dict[str, slice]:
    """By id as text. An unknown id has no rows."""
    rows = map(slice, tracks.offsets[:-1], tracks.offsets[1:])
    return defaultdict(lambda: slice(0), zip(map(str, tracks.ids.tolist()), rows, strict=True))
