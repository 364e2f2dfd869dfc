"""The automatic labels that the trained methods learn from."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist, pdist

from detectors.trips.gps.grid import Grid, as_sets, codes
from tracepoints.tracks import Bools, Ints
from tracepoints.trips import Trips

#: The paper's settings, chosen there to label about one trip in twenty.
GRID = 5
FEWEST_TRIPS = 15
JACCARD_CUT = 0.4
RARE_SHARE = 0.03
#: If more trips than this share are on rare pairs, it is the grid that is too fine for so few trips.
MOST_ON_RARE_PAIRS = 0.1
#: Linkage is quadratic. Past this many different routes in a pair, the rarest join their nearest.
MOST_LINKED = 3000


def auto_labels(trips: Trips, grid: int | None = None) -> Bools:
    """Which trips join a rare pair of origin and destination cells, or take a rare route between them.

    `grid` is the number of cells across: by default 5, or fewer where the trips are too few for that.
    """
    for across in [grid] if grid else range(GRID, 0, -1):
        paths = Grid(across, square=False).fit(trips).paths(trips)
        _, pair, sizes = np.unique(paths.ends, axis=0, return_inverse=True, return_counts=True)
        outlier = sizes[pair] < FEWEST_TRIPS
        if grid or outlier.mean() <= MOST_ON_RARE_PAIRS:
            break
    else:
        return np.zeros(len(trips), bool)
    routes = as_sets(paths)
    for members in np.split(np.argsort(pair, kind="stable"), np.cumsum(sizes)[:-1]):
        if len(members) >= FEWEST_TRIPS:
            cluster = _route_clusters(routes[members])
            outlier[members] = np.bincount(cluster)[cluster] <= RARE_SHARE * len(members)
    return outlier


def _route_clusters(routes: Trips) -> Ints:
    """Complete linkage on the Jaccard distance between sets of whole cells.

    Jaccard distances tie often. Taking routes commonest first settles ties whatever the order of the trips.
    """
    cell = np.unique(codes(routes.points), return_inverse=True)[1]
    visited = np.zeros((len(routes), cell.max() + 1), bool)
    visited[routes.trip_of_point, cell] = True
    distinct, route, counts = np.unique(visited, axis=0, return_inverse=True, return_counts=True)
    if len(distinct) == 1:
        return route
    linked, rest = np.split(np.argsort(-counts, kind="stable"), [MOST_LINKED])
    cluster = np.zeros(len(distinct), np.int64)
    tree = linkage(pdist(distinct[linked], "jaccard"), "complete")
    cluster[linked] = fcluster(tree, JACCARD_CUT + 1e-12, "distance")
    for row in rest:
        apart = cdist(distinct[[row]], distinct[linked], "jaccard")[0]
        cluster[row] = (
            cluster[linked[apart.argmin()]] if apart.min() <= JACCARD_CUT else MOST_LINKED + 1 + row
        )
    return cluster[route]
