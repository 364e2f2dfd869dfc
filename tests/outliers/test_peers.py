import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from detectors.trips.gps.peers import _ranked


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(-9, 9) | st.floats(-1e6, 1e6), min_size=1), st.data())
def test_quickselect_agrees_with_sorting(values, data):
    rank = data.draw(st.integers(0, len(values) - 1))
    assert _ranked(np.array(values, float), rank) == sorted(values)[rank]
