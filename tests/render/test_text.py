import numpy as np
import pytest

from lanewise.render.palette import WHITE
from lanewise.render.text import label, wrap


def test_a_long_label_is_cut_to_its_room():
    assert 170 < label("northbound " * 100, 15, WHITE, max_width_px=200).width <= 200


@pytest.mark.parametrize("letters", ["éü", "ЖЯ"])
def test_letters_beyond_ascii_are_not_all_the_same_empty_box(letters):
    assert not np.array_equal(*(label(letter, 15).colour for letter in letters))


def test_wrapping_keeps_every_character_within_the_width():
    text = "The default model could not be had, so " + "x" * 150 + " was used."
    lines = wrap(text, 15, 300)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(label(line, 15, WHITE).width <= 300 for line in lines)


@pytest.mark.parametrize(
    ("left", "top", "seen"), [(-9, -9, True), (35, 35, True), (-99, 5, False), (5, 99, False)]
)
def test_a_sprite_is_clipped_at_the_pictures_edge(left, top, seen):
    image = np.zeros((40, 40, 3), np.uint8)
    label("12", 15, WHITE).paste(image, left, top)
    assert image.any() == seen
