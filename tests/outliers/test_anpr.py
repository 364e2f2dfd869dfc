from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.outliers.anpr import FIRST_REPORTED_SEED, f1, observed
from detectors.trips.anpr.measures import spacing_weights
from detectors.trips.anpr.volumes import Volumes
from lanewise import find_outliers, fit_outliers
from lanewise.plugin import Cameras, Trips
from testbed.roads import read_roads
from testbed.town import Town
from tracepoints.sequences import weighted_lcs

#: A main road A to G, a loop road X, Y, Z to its north, and a far camera Q.
PLACES = {name: (1000 * i, 0) for i, name in enumerate("ABCDEFG")}
PLACES |= {"X": (1500, 3000), "Y": (3000, 4000), "Z": (4500, 3000), "Q": (0, -9000)}
MAIN, LOOP = "ABCDEFG", "ABXYZFG"


def trips_of(*drives, order=tuple(PLACES)):
    """A drive is its cameras, or those with its hour and how many times as long as usual each step takes."""
    names, points = np.array(list(order), object), np.array([PLACES[name] for name in order], float)
    drives = [(drive, i % 10, 1) if isinstance(drive, str) else drive for i, drive in enumerate(drives)]
    routes = [[order.index(name) for name in route] for route, _, _ in drives]
    times = [
        3600 * hour + np.r_[0, (np.hypot(*np.diff(points[route], axis=0).T) / 15 * slowness).cumsum()]
        for route, (_, hour, slowness) in zip(routes, drives, strict=True)
    ]
    trips = Trips.from_paths([points[route] for route in routes], times=times)
    return replace(trips, camera=np.concatenate(routes), cameras=Cameras(names, points, names, "metres"))


def verdict(drive, others=(MAIN,) * 200, **options):
    scores = find_outliers(trips_of(*others, drive), "anpr", **options).scores
    assert not scores.outlier[:200].any()
    return scores.outlier[-1], scores.reason[-1]


def test_a_detour_names_its_cameras():
    reason = "goes out of its way past X, Y, Z; is not seen at C, D, E; its route takes 13.1 min where 6.8 is usual"
    assert verdict(LOOP) == (True, reason)


def test_an_evasion_by_slow_back_streets():
    flagged, reason = verdict(("ABFG", 3, [1, 1.6, 1]))
    assert flagged and reason.startswith("is not seen at C, D, E;")


@pytest.mark.parametrize(
    "drive",
    [
        "ABDEFG",
        "ABEFG",
        "BCDEFG",
        "ABCDEFGQ",
        "QABCDEFG",
        (MAIN, 3, [1, 1, 20, 1, 1, 1]),
        ("ABDEFG", 3, [1, 9, 1, 1, 1]),
    ],
)
def test_missed_reads_misreads_and_stops_are_ordinary(drive):
    assert verdict(drive) == (False, "")


def test_going_round_a_jam_is_ordinary_only_while_it_lasts():
    others = [MAIN] * 200 + [(MAIN, 12, [1, 1, 5, 5, 1, 1])] * 5
    assert not verdict((LOOP, 12, 1), others)[0]
    assert verdict((LOOP, 3, 1), others)[0]


def test_a_popular_long_route_is_ordinary():
    assert not verdict(LOOP, [MAIN] * 150 + [LOOP] * 50)[0]


def test_a_rare_pair_is_judged_by_traffic_that_passes_both_places():
    assert verdict("BXYZF")[0]
    assert verdict("XQ") == (False, "not judged: too few trips join these two places")


@pytest.mark.parametrize("weighted", [True, False])
def test_the_papers_rule_survives_one_shared_route_and_round_trips(weighted):
    trips = trips_of(*["ABCBA"] * 200, "AXYZQA")
    scores = find_outliers(trips, "anpr", rule="paper", weighted=weighted).scores
    assert scores.outlier.nonzero()[0].tolist() == [200]
    assert scores.score[-1] > 710  # its exponential overflows


def test_new_trips_match_cameras_by_name_even_if_some_are_new():
    model = fit_outliers(trips_of(*[MAIN] * 200, order=tuple(MAIN)))
    later = trips_of((MAIN, 500, 1), (LOOP, 500, 1), order=tuple(PLACES)[::-1])
    assert model.score(later).scores.outlier.tolist() == [False, True]


def test_a_quiet_camera_weighs_more():
    trips = trips_of(*[("AB", 0, 1)] * 5, ("AX", 0, 1))
    assert Volumes().fit(trips).weights(trips)[-2:] == pytest.approx([5 / 7, 5 / 2])


routes = st.lists(st.sampled_from(range(len(PLACES))), min_size=2, max_size=8).map(np.array)


@given(routes, routes)
def test_similarity_is_a_share(one, other):
    weights = spacing_weights(np.array(list(PLACES.values()), float)[one])
    assert weighted_lcs(one, one, weights) == pytest.approx(1)
    assert weighted_lcs(one, other, weights) <= weights[np.isin(one, other)].sum() + 1e-9


@given(st.lists(st.text("ABCX", min_size=2, max_size=6), min_size=1, max_size=60))
def test_any_trips_get_sound_scores(drives):
    scores = find_outliers(trips_of(*drives)).scores
    assert np.array_equal(scores.outlier, scores.score > 0)


def test_simulated_drivers_on_real_roads(shared):
    town = Town(read_roads(shared / "data/gps/porto-roads.osm.gz"), FIRST_REPORTED_SEED)
    trips, kind, candidate = observed(town, town.drives(8000, 10))
    judged = candidate & (kind != "dodge")
    assert (
        f1(np.isin(kind, ("detour", "evasion"))[judged], find_outliers(trips).scores.outlier[judged]) >= 0.88
    )
