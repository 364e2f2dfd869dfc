"""Simulated roads with known violations, seen through imperfect cameras and trackers.

SUMO drives the traffic. What it cannot do (driving against a lane, reversing, walking) is scripted along its
lanes. Tune on the "tune" split and quote the "report" split, whose seeds, layouts and cameras all differ.

Truth comes from the simulator and the camera alone:

- `lane_change`: the simulator's lane index changes.
- `guide_lane`: that, on an approach, between lanes that serve different sets of exits; or leaving by an exit
  that the lane held at the stop line does not serve.
- `wrong_way`: moving against the lane. The alarm is due 2 s after the vehicle's first such tracepoint at
  20 km/h or more, and after three lane widths of travel when it is slower or reversing.
- `stopped`: a planned halt of 30 s or more in a lane or on the shoulder. Waiting behind one is a queue.
- For information: `u_turn`, `off_pattern` (on the hard shoulder), `pedestrian` and `queue` (on a highway).

An incident is unobservable only if the edge of the view cuts it: a lane change not in view from a third of a
lane before the line to a third past it, a wrong exit or U-turn whose entry or exit lane is out of view, a
halt whose start is out of view, or anything else that leaves the view before its alarm is due. It is then no
miss, and one alarm on it is not false. Jitter, gaps, broken tracks and identity swaps excuse nothing.

Not simulated: vehicles wholly hidden by others, false detections, wrong classes, lens distortion and camera shake.
"""

from benchmarks.simulation.case import Case, Incident, Vehicle
from benchmarks.simulation.generate import cases
from benchmarks.simulation.scoring import Score, Tally, score

__all__ = ["Case", "Incident", "Score", "Tally", "Vehicle", "cases", "score"]
