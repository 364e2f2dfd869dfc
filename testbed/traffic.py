"""Made-up traffic in metres, with y up. Lanes are 3.5 m wide."""

import numpy as np

from lanewise import Tracks

LANE = 3.5
HZ = 25


def drive(track, waypoints, start_s=0.0, speed=15.0, label="car", noise=0.1):
    """A track through (x, y) waypoints. A third number is a wait there, in seconds."""
    times, places = [start_s], [waypoints[0][:2]]
    for x, y, *wait in waypoints[1:]:
        times.append(times[-1] + np.hypot(x - places[-1][0], y - places[-1][1]) / speed)
        places.append((x, y))
        if wait:
            times.append(times[-1] + wait[0])
            places.append((x, y))
    time = np.arange(np.ceil(start_s * HZ), times[-1] * HZ) / HZ
    random = np.random.default_rng(track)
    xy = np.column_stack([np.interp(time, times, axis) for axis in np.transpose(places)])
    xy += random.normal(0, noise, xy.shape) + random.normal(0, 2 * noise, 2)
    return Tracks.from_columns(np.full(len(time), track), time, xy, label=[label] * len(time))


def flow(routes, each=40, gap_s=4.0, speed=15.0):
    """`each` vehicles on every route, numbered from 1."""
    return Tracks.concatenate(
        [
            drive(1 + turn * len(routes) + number, route, (turn + number / len(routes)) * gap_s, speed)
            for turn in range(each)
            for number, route in enumerate(routes)
        ]
    )


def joined(*parts):
    return Tracks.concatenate(parts)


def lane(number, backwards=False):
    return [(0, number * LANE), (200, number * LANE)][:: -1 if backwards else 1]


def motorway(each=60):
    """Eastbound in lanes 0 and 1, westbound in 4 and 5."""
    return flow([lane(0), lane(1), lane(4, True), lane(5, True)], each, speed=25)


def arc(x, y, radius, from_deg, to_deg):
    angles = np.radians(np.linspace(from_deg, to_deg, 12))
    return list(zip(x + radius * np.cos(angles), y + radius * np.sin(angles), strict=True))


#: An eastbound approach: lane 0 goes straight on, and lane 1 turns left. Lane 3 comes the other way.
STRAIGHT, LEFT, ONCOMING = (
    [(0, 0), (170, 0)],
    [(0, LANE), *arc(100, LANE + 14, 14, -90, 0), (114, 80)],
    [(170, 3 * LANE), (0, 3 * LANE)],
)


def junction(each=110):
    return flow([STRAIGHT, LEFT, ONCOMING], each, speed=12)
