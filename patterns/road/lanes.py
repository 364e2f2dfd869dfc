"""A scene's patterns on the ground, and how they lie to one another. Patterns are numbered by position here."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from patterns.ground.homography import Ground
from patterns.road.beside import NEIGHBOUR_LANES, PARALLEL, STATIONS, beside
from patterns.scene.model import Pattern, Zone, ZoneKind
from tracepoints.polyline import interpolate, normals, project, tangents
from tracepoints.tracks import Bools, Floats, Ints

#: Centre lines nearer than this many lane widths, whose headings agree by this cosine, share a lane.
SHARED_LANES, SHARED_AGREEMENT = 0.5, 0.85
#: A place within this many lane widths of a centre line is in its lane.
IN_LANE = 0.6
#: The free speed of a drawn pattern, in lane widths a second: about 35 km/h.
DEFAULT_LANES_PER_S = 3.0
#: Where traffic moves more lane widths than this between frames, a tracker cannot tell a vehicle from the next.
LONGEST_FRAME_LANES = 1.5
#: Lanes whose headings agree by less than this cosine run opposite ways.
ONCOMING_AGREEMENT = -0.9
#: Neighbours part by less than this many lane widths for each one travelled. Faster is a fork.
PARTING = 0.08
#: A lane this near another that goes the same way is in its carriageway.
CARRIAGEWAY_LANES = 2.6
#: Free-flowing traffic that makes this many lane widths a second (55 km/h) is on a main road, not a street.
FAST_LANES_PER_S = 4.5
#: A pattern is thin with under this share of the usual traffic.
THIN_SHARE = 0.15
#: A lane that opens may be entered over this share of its run beside the other.
OPENING_SHARE = 0.6
#: Traffic strays this many standard deviations from its line. Lanes nearer than that cannot be told apart.
SCATTER_SIGMAS, WIDEST_SCATTER_LANES = 3.5, 0.8
#: A lane runs on this many stations past its ends.
RUN_ON = 4


class Lanes:
    def __init__(self, patterns: Sequence[Pattern], ground: Ground) -> None:
        self.patterns, self.ground = list(patterns), ground
        self.ids: Ints = np.array([pattern.id for pattern in patterns], np.int64)
        self.trusted: Bools = np.array([pattern.trusted for pattern in patterns], bool)
        self.allowed: Bools = np.array([pattern.allowed for pattern in patterns], bool)
        self.thin: Bools = thin_patterns(patterns)
        self.scatter: Floats = np.minimum([SCATTER_SIGMAS * p.spread for p in patterns], WIDEST_SCATTER_LANES)
        """(patterns,) how many lane widths its ordinary traffic strays."""
        drawn = [_stations(pattern.line, ground) for pattern in patterns]
        widths = [p.widths_along(line) * ground.across(line) for p, line in zip(patterns, drawn, strict=True)]
        self.lines: Floats = ground.of(np.reshape(drawn, (-1, STATIONS, 2)))
        self.widths: Floats = np.reshape(widths, (-1, STATIONS))
        self.outer: Floats = np.array([pattern.outer for pattern in patterns])
        """(patterns,) the offset of the outer lanes of a merged pattern, and else 0."""
        self.single_widths: Floats = self.widths * (1 - 2 * self.outer[:, None])
        """(patterns, STATIONS) of one lane."""
        self.headings: Floats = tangents(self.lines)
        self.directions = self.headings @ (1, 1j)
        """The headings as complex numbers."""
        self.turn: Floats = np.ptp(np.unwrap(np.angle(self.headings @ (1, 1j))), axis=1)
        """(patterns,) radians between its two most different headings."""
        self.unit = float(np.median(self.single_widths)) if ground.scaled and patterns else 0.0
        """A lane's width on the ground, or 0 where it varies with the perspective."""
        steps = np.linalg.norm(np.diff(self.lines, axis=1, prepend=self.lines[:, :1]), axis=2)
        self.along: Floats = np.cumsum(steps / (self.unit or self.single_widths), axis=1)
        """(patterns, STATIONS) lane widths from the start."""
        self.lie = beside(self.lines, self.lines)
        self.gap: Floats = self.lie.gap / self.widths[:, None]
        """(from, to, STATIONS) in lane widths."""

    def __len__(self) -> int:
        return len(self.patterns)

    @cached_property
    def shares(self) -> Bools:
        """(from, to, STATIONS) whether the two are in one lane there."""
        near = np.abs(self.gap) < np.maximum(SHARED_LANES, self.scatter)[:, None]
        return self.lie.overlap & (self.lie.agreement > SHARED_AGREEMENT) & near

    @cached_property
    def abreast(self) -> Bools:
        """(from, to, STATIONS) whether the two run side by side there, the same way, at any distance."""
        parting = (
            np.abs(np.gradient(self.gap, axis=2)) / np.maximum(np.gradient(self.along, axis=1), 1e-9)[:, None]
        )
        steady = (self.lie.agreement > PARALLEL[True]) if self.ground.scaled else parting < 2 * PARTING
        return self.lie.overlap & (self.lie.agreement > PARALLEL[False]) & steady & ~self.shares

    @cached_property
    def neighbours(self) -> Bools:
        """(from, to, STATIONS) whether the two are in adjoining lanes there."""
        return self.abreast & (np.abs(self.gap) < NEIGHBOUR_LANES)

    @cached_property
    def directed(self) -> Bools:
        """(patterns, STATIONS) where a direction is beyond doubt: trusted, or within a trusted carriageway."""
        alongside = self.shares | self.abreast & (np.abs(self.gap) < CARRIAGEWAY_LANES)
        return self.trusted[:, None] | np.any(alongside & self.trusted[:, None], axis=1)

    @cached_property
    def opens(self) -> Bools:
        """(from, to, STATIONS) where the second's lane opens out of the first's, as a turn pocket does.

        Drivers enter it anywhere along its opening, so that is no lane change.
        """
        turned = np.abs(np.angle((self.headings[:, 1:] @ (1, 1j)) / (self.headings[:, :-1] @ (1, 1j))))
        beside = self.neighbours.sum(axis=2) >= STATIONS // 10
        opening = np.cumsum(self.neighbours, axis=2)[..., 1:] <= 2
        own_bend = np.sum(turned[:, None] * opening, axis=2)
        from_one_lane = self.shares[..., : STATIONS // 10].all(axis=2)
        early = np.cumsum(self.neighbours, axis=2) <= OPENING_SHARE * self.neighbours.sum(
            axis=2, keepdims=True
        )
        return ((from_one_lane | from_one_lane.T) & beside & (own_bend < own_bend.T))[..., None] & early

    @property
    def fast(self) -> bool:
        """Whether most of the traffic is on fast patterns."""
        return (
            sum(p.count * (1 if (p.lanes_per_s or 0) > FAST_LANES_PER_S else -1) for p in self.patterns) > 0
        )

    def oncoming(self, within_lanes: float) -> Bools:
        """(from, to, STATIONS) whether the second runs the other way there, at most that far off."""
        return (
            self.lie.overlap & (self.lie.agreement < ONCOMING_AGREEMENT) & (np.abs(self.gap) < within_lanes)
        )

    def coordinates(self, places: Floats) -> tuple[Floats, Floats]:
        """(patterns, n) each ground point's fractional station on each pattern, and its offset in lane widths."""
        index, offset = np.empty((2, len(self), len(places)))
        for one, (line, widths) in enumerate(zip(self.lines, self.widths, strict=True)):
            index[one], offset[one] = project(places, line)
            offset[one] /= widths[np.clip(index[one] + 0.5, 0, STATIONS - 1).astype(np.int64)]
        return index, offset

    def places(self, one: int, index: Floats, offset: Floats) -> Floats:
        """The inverse of `coordinates`, for one pattern."""
        line, inside = self.lines[one], np.clip(index, 0, STATIONS - 1)
        beyond = (index - inside)[..., None] * np.where(
            (index < 0)[..., None], line[1] - line[0], line[-1] - line[-2]
        )
        across = interpolate(normals(line) * self.widths[one, :, None], inside)
        return interpolate(line, inside) + beyond + offset[..., None] * across

    @staticmethod
    def alongside(index: Floats) -> Bools:
        """Whether fractional stations are within a lane's run."""
        return (index > -RUN_ON) & (index < STATIONS - 1 + RUN_ON)

    def zone(self, kind: ZoneKind, outline: Floats, wait_s: float | None = None) -> Zone:
        """A zone with that outline on the ground."""
        return Zone(kind=kind, polygon=self.ground.to_input(outline).tolist(), wait_s=wait_s)

    def lane_count(self, pattern: int, station: int) -> int:
        """The vehicles that the lane has carried there, whatever their movement."""
        return sum(self.patterns[other].count for other in np.flatnonzero(self.shares[pattern, :, station]))


def thin_patterns(patterns: Sequence[Pattern]) -> Bools:
    """Which carry far less than the pattern that a typical vehicle follows."""
    counts = np.array([pattern.count for pattern in patterns], np.int64)
    return counts < THIN_SHARE * (counts @ counts) / max(counts.sum(), 1)


def _stations(line: Floats, ground: Ground) -> Floats:
    """STATIONS points on a line that may have been drawn with two."""
    dense = interpolate(line, np.linspace(0, len(line) - 1, 8 * (len(line) - 1) + 1))
    return interpolate(dense, ground.even_indices(ground.of(dense), STATIONS))
