"""Things that networks and cameras do to RTP packets."""

import random
from collections.abc import Callable

HEADER_BYTES, TICKS_PER_S = 12, 90_000


def corrupted(share: float) -> Callable[[bytes], bytes]:
    """That share of the packets get random bytes in place of their second half."""
    chance = random.Random(0)

    def damage(packet: bytes) -> bytes:
        kept = max(len(packet) // 2, HEADER_BYTES + 2) if chance.random() < share else len(packet)
        return packet[:kept] + chance.randbytes(max(len(packet) - kept, 0))

    return damage


def restamped(by_s: float) -> Callable[[bytes], bytes]:
    return lambda packet: _with_stamp(packet, _stamp(packet) + round(by_s * TICKS_PER_S))


def wrapping(after_s: float) -> Callable[[bytes], bytes]:
    """The stamps jump to just short of 2**32, and so start again from 0 that much later."""
    first: list[int] = []

    def damage(packet: bytes) -> bytes:
        first[:] = first or [_stamp(packet)]
        return _with_stamp(packet, _stamp(packet) - first[0] - round(after_s * TICKS_PER_S))

    return damage


def _stamp(packet: bytes) -> int:
    return int.from_bytes(packet[4:8])


def _with_stamp(packet: bytes, stamp: int) -> bytes:
    return packet[:4] + (stamp % 2**32).to_bytes(4) + packet[8:]
