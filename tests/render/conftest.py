import numpy as np
import pytest

from patterns.scene.model import Pattern, Scene
from tracepoints.tracks import Tracks


@pytest.fixture
def scene():
    """Two opposite lanes across a 320x240 picture."""
    east = Pattern(id=0, name="eastbound", count=12, centre=[(20, 60), (300, 60)], width=30)
    west = Pattern(id=1, name="westbound", count=9, centre=[(300, 140), (20, 140)], width=30)
    return Scene(frame_size=(320, 240), patterns=[east, west])


@pytest.fixture
def tracks():
    """Car 7 drives east between the lanes at 100 px/s for two seconds, and is detected once a second."""
    time = np.arange(3.0)
    xy = np.column_stack([60 + 100 * time, np.full(3, 110)])
    box = np.column_stack([xy - (15, 20), np.tile((30, 20), (3, 1))])
    return Tracks.from_columns([7] * 3, time, xy, box, ["car"] * 3, (320, 240))
