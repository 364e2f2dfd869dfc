"""Counting tracks a few at a time, as they end, with the result of counting them all at once."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from lanewise.live.camera.open_tracks import LONGEST_PIECE_S
from lanewise.results import find_passages
from patterns.matching.counting import LONGEST_GAP_S
from patterns.scene.model import Scene
from tracepoints.tracks import Floats, Tracks


class VehicleCounter:
    """A track that starts past its gate counts if another broke off just before, so those are kept at hand."""

    def __init__(self) -> None:
        self._earlier: list[tuple[Tracks, Floats]] = []

    def count(self, ended: Tracks, scene: Scene, breaks: Sequence[float]) -> pl.DataFrame:
        starts_s, ends_s = ended.time[ended.offsets[:-1]], ended.time[ended.offsets[1:] - 1]
        parts = [ended]
        for tracks, broken_s in self._earlier:
            gaps_s = starts_s - broken_s[:, None]
            if (near := ((gaps_s > 0) & (gaps_s <= LONGEST_GAP_S)).any(axis=1)).any():
                parts.append(tracks[tracks.per_point(near & ~np.isin(tracks.ids, ended.ids))])
        kept_s = ends_s.max() - LONGEST_PIECE_S
        self._earlier = [each for each in self._earlier if each[1].max() > kept_s] + [(ended, ends_s)]
        passages = find_passages(Tracks.concatenate(parts), scene, np.array(breaks))
        return passages.filter(pl.col("track_id").is_in(ended.ids.tolist()))
