"""Merging two patterns in the editor."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lanewise import InputError, Pattern, Scene
from patterns.edit import merged


def lanes(*lines, turn=1):
    points = [np.array(line) @ (1, 1j) * turn for line in lines]
    centres = [np.c_[line.real, line.imag].tolist() for line in points]
    return Scene(
        patterns=[Pattern(id=n, name=f"{n}", count=9, centre=c, width=4) for n, c in enumerate(centres)]
    )


@given(st.floats(-150, 150), st.floats(10, 200), st.floats(-2, 2), st.floats(0, 6.28), st.booleans())
def test_fragments_join_into_one_line_that_covers_both(start, length, gap, angle, swap):
    turn = np.exp(1j * angle)
    scene = lanes([(0, 0), (100, 0)], [(start, gap), (start + length, gap)], turn=turn)
    (pattern,) = merged(scene, int(swap), int(not swap)).patterns
    line = pattern.line @ (1, 1j) / turn
    assert (pattern.id, pattern.count) == (int(swap), 18)
    assert line.real[[0, -1]] == pytest.approx([min(0, start), max(100, start + length)], abs=0.5)
    assert (np.diff(line.real) > 0).all()
    assert np.abs(line.imag - gap / 2).max() < 0.7 * abs(gap) + 1e-6


def test_opposite_lanes_are_not_merged():
    with pytest.raises(InputError, match="flip one first"):
        merged(lanes([(0, 0), (100, 0)], [(100, 4), (0, 4)]), 0, 1)
