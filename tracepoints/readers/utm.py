"""Longitude and latitude to UTM. A grid gives a place the same metres in every file, so one scene serves them all."""

import numpy as np

from tracepoints.tracks import Floats

#: WGS 84: the equator's radius in metres, and the third flattening.
RADIUS_M, N = 6_378_137.0, 1 / (2 * 298.257223563 - 1)
CENTRAL_SCALE, FALSE_EASTING_M, SOUTHERN_FALSE_NORTHING_M = 0.9996, 500_000.0, 10_000_000.0
_KRUEGER = (N / 2 - 2 * N**2 / 3 + 5 * N**3 / 16, 13 * N**2 / 48 - 3 * N**3 / 5, 61 * N**3 / 240)


def utm_zone(lonlat: Floats) -> int:
    """That of the middle one of (n, 2) points; negative in the south."""
    lon, lat = np.quantile(lonlat, 0.5, axis=0, method="lower")
    return (int((lon + 180) // 6) % 60 + 1) * (1 if lat >= 0 else -1)


def to_utm(lonlat: Floats, zone: int) -> Floats:
    """(n, 2) metres east and north, by Krüger's series.

    >>> to_utm(np.array([[-79.387139, 43.642567]]), 17).round().tolist()
    [[630084.0, 4833439.0]]
    """
    lon, lat = np.radians(lonlat - (6 * abs(zone) - 183, 0)).T
    eccentricity = 2 * np.sqrt(N) / (1 + N)
    tangent = np.sinh(np.arcsinh(np.tan(lat)) - eccentricity * np.arctanh(eccentricity * np.sin(lat)))
    place = np.arctan2(tangent, np.cos(lon)) + 1j * np.arctanh(np.sin(lon) / np.hypot(1, tangent))
    place = place + sum(term * np.sin(2 * order * place) for order, term in enumerate(_KRUEGER, 1))
    place *= CENTRAL_SCALE * RADIUS_M / (1 + N) * (1 + N**2 / 4)
    return np.column_stack(
        (place.imag + FALSE_EASTING_M, place.real + SOUTHERN_FALSE_NORTHING_M * (zone < 0))
    )
