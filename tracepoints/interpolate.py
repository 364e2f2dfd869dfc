"""Tracks at other instants than those measured."""

from dataclasses import replace

import numpy as np

from tracepoints.tracks import Floats, Tracks

#: Timestamps this close are the same instant, whatever rounding they went through.
SAME_INSTANT_S = 1e-6


def at_times(tracks: Tracks, times: Floats) -> Tracks:
    """Each track at every one of the ascending `times` within its life, linearly interpolated."""
    parts = []
    for track in tracks.each():
        first, stop = np.searchsorted(
            times, [track.time[0] - SAME_INSTANT_S, track.time[-1] + SAME_INSTANT_S]
        )
        wanted = times[first:stop]
        position = np.interp(wanted, track.time, np.arange(len(track)))
        row = position.astype(np.int64)
        before, after = track[row], track[np.minimum(row + 1, len(track) - 1)]
        share = (position - row)[:, None]
        box = (
            None if before.box is None or after.box is None else before.box + share * (after.box - before.box)
        )
        parts.append(replace(before, time=wanted, xy=before.xy + share * (after.xy - before.xy), box=box))
    return Tracks.concatenate(parts) if parts else tracks
