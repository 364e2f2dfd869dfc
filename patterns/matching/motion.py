"""How each road user is moving, told online from noisy tracepoints."""

from typing import Any

import numpy as np
from numba import njit

from patterns.matching.centring import to_middle
from patterns.matching.slots import FORGET_S, Records, TrackState
from tracepoints.tracks import Floats

#: Time constants: of the smoothed place, of the velocity that predicts the next one, and of the speed.
PLACE_S, VELOCITY_S, SPEED_S = 0.15, 0.4, 0.8
#: Travel is measured at the end of a leash, so that jitter within its length is no travel: this many lane
#: widths, and this many box sizes, since far from the camera a pixel is much road.
LEASH_LANES, LEASH_SIZES = 0.25, 0.15
#: A box that grows or shrinks by this share of its move may only have had one edge move.
RESHAPED = 0.7
#: The heading is that of about the last this many lane widths of travel.
HEADING_LANES = 0.5
#: A step against the heading by this cosine starts a new one: the vehicle is reversing.
REVERSED = -0.9
#: A vehicle is turning if its heading is this far, in radians, from that of the last few lane widths.
TURNING, TURN_LANES = 0.35, 2.0
#: No vehicle lands this many lane widths to the side of, or beyond, where it was heading: the tracker has
#: swapped it for another. The limits grow with the track's own jitter, and with the time since it was seen.
JUMP_SIDEWAYS, JUMP_ONWARD, JUMP_SIGMAS = 0.4, 0.9, 4.0
#: A firm turn or stop, in lane widths a second squared.
FIRM_ACCELERATION = 1.0


def motion_state() -> TrackState:
    return TrackState(
        time=float, raw=complex, place=complex, pixel=complex, velocity=complex, anchor=complex,
        anchor_pixel=complex, course=complex, speed=float, travelled=float, noise_sideways=float,
        noise_onward=float, since=float, shift=complex, slack=float, origin=complex, size=complex,
        anchor_size=complex, long_course=complex,
    )  # fmt: skip


@njit(cache=True)
def follow_motion(
    rows: Records,
    states: Records,
    stations: Floats,
    widths: Floats,
    unit: float,
    matrix: Floats,
    lift: float,
) -> None:
    """Fill in each row's `place`, `heading`, `step`, `travelled`, `speed` and `seen_s`, and `fresh` at a jump."""
    for row in rows:
        me, raw, pixel = states[row.slot], row.place, complex(row.x, row.y)
        lane = unit if unit else _nearest_width(raw, stations, widths)
        dt = max(row.time - me.time, 1e-6)
        if row.fresh or dt > FORGET_S or _jumped(me, raw, dt, lane, me.slack):
            row.fresh = True
            me.since = row.time
            me.origin = me.place = me.anchor = raw
            me.pixel = me.anchor_pixel = pixel
            me.size = me.anchor_size = row.size
            me.velocity = me.course = me.long_course = me.shift = 0
            me.slack = LEASH_LANES
            me.speed = me.travelled = me.noise_sideways = me.noise_onward = 0
        else:
            age_s = row.time - me.since
            me.velocity += ((raw - me.raw) / dt - me.velocity) * max(
                _weight(dt, VELOCITY_S), dt / (age_s + 1e-6)
            )
            me.place += (raw - me.place) * _weight(dt, PLACE_S)
            me.pixel += (pixel - me.pixel) * _weight(dt, PLACE_S)
            me.size += (row.size - me.size) * _weight(dt, PLACE_S)
            _pull_anchor(row, me, lane)
            me.speed += (row.step / dt - me.speed) * max(_weight(dt, SPEED_S), dt / (age_s + 1e-6))
            if lift >= 0:
                shift = to_middle(pixel, row.size, me.course, matrix, lift)
                me.shift += (shift - me.shift) * (1.0 if me.shift == 0 else _weight(dt, PLACE_S))
        me.time, me.raw = row.time, raw
        row.place, row.speed, row.travelled, row.seen_s = (
            me.place + me.shift,
            me.speed,
            me.travelled,
            row.time - me.since,
        )
        row.slack, row.origin = me.slack, me.origin
        row.turning = abs(np.angle(me.course * me.long_course.conjugate())) > TURNING
        row.heading = me.course / abs(me.course) if me.course != 0 else 0j


@njit(cache=True)
def _pull_anchor(row: Any, me: Any, lane: float) -> None:
    """Once the leash is taut, the anchor follows. Its move is the row's `step`."""
    away, moved, grown = me.place - me.anchor, me.pixel - me.anchor_pixel, me.size - me.anchor_size
    taut, size = abs(away) / (LEASH_LANES * lane), min(me.size.real, me.size.imag)
    if size > 0:
        taut = min(taut, abs(moved) / (LEASH_SIZES * size))
    if taut > 0.2:
        me.slack = abs(away) / lane / taut
    if taut > 1:
        share = 1 - 1 / taut
        me.anchor += away * share
        me.anchor_pixel += moved * share
        me.anchor_size += grown * share
        row.step = abs(away) * share / lane
        row.reshaped = (
            abs(grown.real * moved.real) + abs(grown.imag * moved.imag) > RESHAPED * abs(moved) ** 2
        )
        me.travelled += row.step
        if (away * me.course.conjugate()).real < REVERSED * abs(away) * abs(me.course):
            me.course = 0
        me.course += (away / abs(away) - me.course) * _weight(row.step, HEADING_LANES)
        me.long_course += (away / abs(away) - me.long_course) * _weight(row.step, TURN_LANES)


@njit(cache=True)
def _jumped(me: Any, raw: complex, dt: float, lane: float, leash: float) -> bool:
    """Whether the point is too far from where the track was heading. If not, its miss counts as jitter."""
    if me.velocity == 0:
        return False
    heading = me.course / abs(me.course) if me.course != 0 else me.velocity / abs(me.velocity)
    miss = (raw - me.raw - me.velocity * dt) / heading / lane
    ahead_s = dt + VELOCITY_S
    slack = FIRM_ACCELERATION * dt * ahead_s / 2 + abs(me.velocity) / lane * dt * min(dt, 1) ** 2
    young = me.time - me.since < 0.5  # its velocity and jitter are not known yet
    sideways = (
        abs(miss.imag) > max(JUMP_SIDEWAYS, JUMP_SIGMAS * me.noise_sideways**0.5) * (1 + young) + slack * 0.5
    )
    onward = (
        abs(miss.real) > max(JUMP_ONWARD, leash, JUMP_SIGMAS * me.noise_onward**0.5) * (1 + 2 * young) + slack
    )
    if dt < 0.3:
        weight = max(_weight(dt, 1.0), dt / (me.time - me.since + dt))
        me.noise_sideways += (miss.imag**2 - me.noise_sideways) * weight
        me.noise_onward += (miss.real**2 - me.noise_onward) * weight
    return sideways or onward


@njit(cache=True)
def _weight(step: float, constant: float) -> float:
    """An exponential average's weight for a step of any length."""
    return 1 - np.exp(-step / constant)


@njit(cache=True, fastmath=True)
def _nearest_width(place: complex, stations: Floats, widths: Floats) -> float:
    best, width = 1e300, 1.0
    for i in range(len(stations)):
        square = (stations[i, 0] - place.real) ** 2 + (stations[i, 1] - place.imag) ** 2
        if square < best:
            best, width = square, widths[i]
    return width
