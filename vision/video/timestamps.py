"""From a stream's timestamps, which may jump, wrap, drift or be missing, to seconds that can be trusted."""

import math

#: Reordered frames step back by less than this. More is a new count.
REORDER_S = 1.0
#: A step forward is believed if it exceeds the wait for its packet by less than this.
LEAP_S = 1.0
#: Stamps may stray this far from arrivals, as networks bunch packets. Beyond it, they are eased back
#: with this time constant, and by no more than this share of each step.
SLACK_S, EASE_S, MOST_EASED = 1.0, 10.0, 0.5
#: How much each arrival counts towards the time and the period of a stream with no stamps.
ARRIVAL_WEIGHT = 0.1
LEAST_STEP_S = 0.001


class StreamClock:
    """Seconds from a stream's first packet or frame. Give it their stamps in the order that they come."""

    def __init__(self, period_s: float, longest_gap_s: float = math.inf) -> None:
        """Without arrivals there are no waits to judge by, so only a gap over `longest_gap_s` is closed up."""
        self._period_s, self._longest_gap_s = period_s, longest_gap_s
        self._latest_s = self._shift_s = self._first_arrival_s = self._arrival_s = 0.0
        self._stamp_s: float | None = None
        self._started = False

    def time(self, stamp_s: float | None, arrival_s: float | None) -> float:
        """`arrival_s` is on a monotonic clock, and None for a recording."""
        if not self._started:
            self._first_arrival_s = self._arrival_s = arrival_s or 0.0
            time = 0.0
        elif stamp_s is None or self._stamp_s is None or (stamp_s == self._stamp_s and arrival_s is not None):
            time = self._unstamped(arrival_s)
        else:
            time = self._stamped(stamp_s + self._shift_s, arrival_s)
        self._started, self._stamp_s, self._arrival_s = True, stamp_s, arrival_s or 0.0
        if time != (stamp_s or 0.0) + self._shift_s:  # else rounding errors would add up
            self._shift_s = time - (stamp_s or 0.0)
        self._latest_s = max(time, self._latest_s)
        return time

    def _stamped(self, time: float, arrival_s: float | None) -> float:
        step_s = time - self._latest_s
        if arrival_s is None:
            return time if -REORDER_S < step_s < self._longest_gap_s else self._latest_s + self._period_s
        waited_s = arrival_s - self._arrival_s
        if not -REORDER_S < step_s < waited_s + LEAP_S:
            return self._latest_s + max(waited_s, self._period_s)
        error_s = arrival_s - self._first_arrival_s - time
        share = min(max(abs(error_s) - SLACK_S, 0) / EASE_S, MOST_EASED)
        return time + max(step_s, 0) * (share if error_s > 0 else -share)

    def _unstamped(self, arrival_s: float | None) -> float:
        expected = self._latest_s + self._period_s
        if arrival_s is None:
            return expected
        error_s = arrival_s - self._first_arrival_s - expected
        if error_s > LEAP_S:
            return expected + error_s
        self._period_s += ARRIVAL_WEIGHT * (arrival_s - self._arrival_s - self._period_s)
        return max(expected + ARRIVAL_WEIGHT * error_s, self._latest_s + LEAST_STEP_S)
