from lanewise_example.speeding import Speeding
from lanewise_example.winding import Winding

from lanewise.testing import check_method, check_rule


def test_speeding():
    assert [event.track_id for event in check_rule(Speeding)] == [3]


def test_winding():
    assert check_method(Winding).outlier.nonzero()[0].tolist() == [296, 297, 298, 299]
