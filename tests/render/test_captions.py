from detectors.core.events import Event
from lanewise.render.captions import LINGER_S, Captions


def test_events_show_from_their_start_until_after_their_end_gravest_first(scene, tracks):
    change = Event("lane_change", "info", 7, 61, 62, 63, 0, 0, from_pattern=0, to_pattern=1)
    wrong = Event("wrong_way", "critical", 7, 62, 63, 70, 0, 0, from_pattern=1, to_pattern=1)
    captions = Captions([change, wrong], scene, tracks)
    assert [(caption.title, caption.detail) for caption in captions.at(64)] == [
        ("Wrong way", "1:02 · car 7 · against “westbound”"),
        ("Lane change", "1:01 · car 7 · from “eastbound” to “westbound”"),
    ]
    assert not captions.at(60.9) and not captions.at(70.1 + LINGER_S)


def test_a_queue_blames_nobody(scene, tracks):
    (caption,) = Captions([Event("queue", "info", 7, 0, 0, 9, 0, 0, from_pattern=0)], scene, tracks).at(1)
    assert caption.offender is None and "car" not in caption.detail


def test_a_plugins_event_about_an_unknown_track_and_pattern_is_captioned(scene, tracks):
    (caption,) = Captions([Event("red_light", "violation", "A", 0, 0, 1, 0, 0, 99)], scene, tracks).at(1)
    assert (caption.title, caption.detail) == ("Red light", "0:00")
