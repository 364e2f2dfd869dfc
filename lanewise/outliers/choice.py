"""The method for a user who names none. The figures are in docs/benchmarks-outliers.md."""

from detectors.trips.gps.peers import share_with_peers
from tracepoints.trips import Trips

#: Detours are found best by comparing like with like, so long as this share of the trips can be compared.
FEWEST_WITH_PEERS = 0.5
#: With fewer trips than this, the automatic labeller calls every pair of places rare, or none.
FEWEST_TO_LABEL = 1000


def best_method(trips: Trips, roads: bool = False) -> str:
    if trips.kind == "anpr":
        return "anpr"
    if roads:
        return "ttod"
    if share_with_peers(trips) >= FEWEST_WITH_PEERS:
        return "detour"
    return "forest" if len(trips) >= FEWEST_TO_LABEL else "path-clustering"
