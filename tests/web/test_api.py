"""Events, scenes, counts and alerts through the JSON API."""

import csv
import hashlib
import io
import json
import zipfile
from datetime import datetime

import av
import pytest

from lanewise import Result
from lanewise.export.run_folder import store_results
from lanewise.footage import Footage, Source
from lanewise.report.document import MOST_LISTED
from lanewise.store import opened
from lanewise.store.suppressions import mark_suppressed
from tests.web.small_road import FPS, LENGTH_S, add_events, frame_number, make_run, raise_alert, scene, tracks

ROAD = {"camera": "road"}


def events(api, **filters):
    return api.get("api/events", params=filters).json()["events"]


def judge(api, event, **fields):
    api.post("api/verdicts", json={"event_ids": [event["event_id"]], **fields}).raise_for_status()


def save(api, **edit):
    stored = api.get("api/scene", params=ROAD).json()
    draft = api.post("api/scene/draft", params=ROAD, json={"scene": stored["scene"], **edit}).json()
    return api.put("api/scene", params=ROAD, json={"scene": draft["scene"], "revision": stored["revision"]})


def test_each_filter_narrows_and_they_combine(api):
    wrong_way, first, second = events(api)
    judge(api, first, verdict="dismissed")
    for filters, expected in [
        ({"kind": "wrong_way"}, [wrong_way]),
        ({"severity": ["info", "violation"]}, [first, second]),
        ({"since": 10, "until": 25}, [wrong_way]),
        ({"verdict": "open", "kind": "lane_change"}, [second]),
        ({"camera": "none such"}, []),
        ({"order": "newest"}, [second, wrong_way, first]),
    ]:
        assert [each["event_id"] for each in events(api, **filters)] == [
            each["event_id"] for each in expected
        ]
    assert api.get("api/timeline?bins=4&verdict=open").json()["bars"] == [[2, "critical", 1], [3, "info", 1]]


@pytest.mark.parametrize("order", ["gravest", "oldest", "newest"])
def test_pages_miss_nothing_while_verdicts_are_given(api, run, order):
    add_events(run, 200)
    seen, query = [], {"order": order, "verdict": "open", "size": 37}
    while query.get("after", True):
        page = api.get("api/events", params=query).json()
        seen += [event["event_id"] for event in page["events"]]
        judge(api, page["events"][0], verdict="confirmed")
        query["after"] = page["next"]
    assert len(seen) == len(set(seen)) == 203


def test_a_stale_verdict_is_refused_with_what_stands_and_a_repeat_changes_nothing(api):
    first, second, _ = (event["event_id"] for event in events(api))
    anns = {
        "event_ids": [first],
        "verdict": "confirmed",
        "by": "Ann",
        "revision": "a",
        "replaces": {first: ""},
    }
    bens = {
        "event_ids": [second, first],
        "verdict": "dismissed",
        "by": "Ben",
        "replaces": {first: "", second: ""},
    }
    assert api.post("api/verdicts", json=anns).is_success
    refused = api.post("api/verdicts", json=bens)
    assert refused.status_code == 409
    assert [(now["verdict"], now["verdict_revision"]) for now in refused.json()["events"]] == [
        ("confirmed", "a")
    ]
    assert not events(api, verdict="dismissed")
    assert api.post("api/verdicts", json=bens | {"replaces": {first: "a"}}).is_success
    assert api.post("api/verdicts", json=anns).is_success
    history = api.get(f"api/events/{first}").json()["history"]
    assert [(each["value"], each["replaced"], each["given_by"]) for each in history] == [
        ("dismissed", "confirmed", "Ben at 127.0.0.1"),
        ("confirmed", None, "Ann at 127.0.0.1"),
    ]
    assert ",dismissed,,Ben at 127.0.0.1,20" in api.get("api/exports/events.csv").text


def test_bad_requests_get_one_sentence(api):
    for answer, cause in [
        (api.get("api/events?severity=dire"), "severity"),
        (api.get("api/events?after=x"), "next"),
        (api.get("api/events?since=nan"), "finite"),
        (api.get("api/events/none"), "no such event"),
        (api.get("api/tracks?camera=road&from_s=0&to_s=999"), "at most"),
        (api.get("api/counts?camera=none"), "no camera"),
        (api.post("api/verdicts", json={"event_ids": ["e"], "note": "x" * 5000}), "note"),
        (
            api.post("api/verdicts", json={"event_ids": [events(api)[0]["event_id"], "e"], "note": "x"}),
            "no such",
        ),
    ]:
        assert answer.is_client_error
        assert cause in answer.json()["detail"]
    assert not events(api)[0]["note"]


def test_evidence_holds_the_right_seconds_and_their_hashes(api):
    event = events(api)[0]
    judge(api, event, verdict="confirmed", note="Police told")
    archive = zipfile.ZipFile(io.BytesIO(api.get(f"api/events/{event['event_id']}/evidence.zip").content))
    facts = json.loads(archive.read("event.json"))
    assert (facts["event"]["verdict"], facts["event"]["note"]) == ("confirmed", "Police told")
    assert facts["sha256"] == {
        n: hashlib.sha256(archive.read(n)).hexdigest() for n in ("clip.mp4", "snapshot.jpg", "sheet.jpg")
    }
    with av.open(io.BytesIO(archive.read("clip.mp4"))) as clip:
        numbers = [frame_number(frame.to_ndarray(format="bgr24")) for frame in clip.decode(video=0)]
    assert numbers == list(range(numbers[0], numbers[-1] + 1))
    assert numbers[0] / FPS == pytest.approx(facts["clip"]["start"], abs=0.11)
    assert numbers[0] / FPS < event["start"] - 4 and numbers[-1] / FPS > event["end"] + 4


def test_a_verdict_outlasts_an_edit_that_removes_its_event(api):
    judge(api, events(api)[0], verdict="confirmed")
    save(api, flip=2)
    assert not events(api, verdict="confirmed")
    save(api, flip=2)
    assert [event["offender"] for event in events(api, verdict="confirmed")] == ["12"]


def test_merging_two_lanes_leaves_no_lane_change(api):
    assert save(api, merge=[1, 2]).json()["after"].get("lane_change") is None


def test_a_stale_or_invalid_scene_is_refused(api, run):
    stored = api.get("api/scene", params=ROAD).json()
    save(api, flip=3)
    written, body = (run / "scene.json").read_text(), {name: stored[name] for name in ("scene", "revision")}
    assert api.put("api/scene", params=ROAD, json=body).status_code == 409
    body["scene"]["calibration"] = [{"at": [0, 0], "metres": [0, 0]}]
    assert "four or more" in api.put("api/scene", params=ROAD, json=body).json()["detail"]
    assert (run / "scene.json").read_text() == written


def test_a_broken_scene_file_is_named_and_events_still_show(api, run):
    (run / "scene.json").write_text("{")
    assert "not valid JSON" in api.get("api/run").json()["cameras"][0]["notices"][0]
    assert len(events(api)) == 3


def test_counts_add_up_and_an_unwatched_bar_is_no_empty_road(serve, tmp_path):
    api = serve(make_run(tmp_path, [Source(0, LENGTH_S), Source(100, 120)]))
    counts = api.get("api/counts", params=ROAD).json()
    assert counts["total"] == counts["classes"]["car"] == sum(lane["count"] for lane in counts["lanes"]) == 12
    assert sum(sum(bar["counts"].values()) for bar in counts["bars"]) == 12
    assert [bar["watched"] for bar in counts["bars"]] == [1] * 8 + [0] * 12 + [1] * 4
    assert {(turn["origin"], turn["destination"]) for turn in counts["turns"]} == {
        ("west", "east"),
        ("east", "west"),
    }
    assert api.get("api/counts", params=ROAD | {"last_s": 30}).json()["total"] == 0


def test_daily_bars_follow_the_camera_s_clock_across_summer_time(serve, tmp_path):
    """The second file starts at 00:30 in summer time, which would be the day before in winter's."""
    clocks = map(datetime.fromisoformat, ("2020-03-01T12:00+01:00", "2020-04-10T00:30+02:00"))
    sources = [
        Source(at, at + 20, shift_s=at, clock=clock) for at, clock in zip((0, 20), clocks, strict=True)
    ]
    store_results(
        tmp_path, [Result.of(Footage("road", tracks(), sources), scene())], [""], 900, "Europe/Rome"
    )
    bars = serve(tmp_path).get("api/counts", params=ROAD).json()["bars"]
    assert [bar["label"] for bar in bars if sum(bar["counts"].values())] == ["01 Mar 00:00", "10 Apr 00:00"]


def test_a_formula_stays_text_in_every_csv(serve, tmp_path):
    api = serve(make_run(tmp_path, [Source(0, LENGTH_S)], names=["=1+1"]))
    judge(api, events(api)[0], note="@SUM(A1)")
    for file in "events.csv", "counts.csv", "turning.csv":
        rows = list(csv.DictReader(io.StringIO(api.get(f"api/exports/{file}").text)))
        assert {row["camera"] for row in rows} == {"'=1+1"}
        assert file != "events.csv" or {row["note"] for row in rows} == {"'@SUM(A1)", ""}


def test_the_report_is_bounded_and_leaves_out_what_was_dismissed(api, run):
    add_events(run, 3000)
    judge(api, events(api, kind="wrong_way")[0], verdict="dismissed")
    report = api.get("api/exports/report.html").text
    assert f"the {MOST_LISTED} gravest of 3,002" in report
    assert "drove the wrong way" not in report
    assert len(report) < 500_000


def test_only_unacknowledged_unsuppressed_live_alerts_ring(serve, api, live):
    assert not api.get("api/now").json()["ringing_ids"]
    watched = serve(live)
    seen, held, new = (raise_alert(live, number, 10 * number) for number in (1, 2, 3))
    judge(watched, {"event_id": seen})
    suppression = watched.post("api/suppressions", json=ROAD | {"minutes": 5, "reason": "Works"}).json()
    with opened(live) as store:
        mark_suppressed(store, held, suppression["id"])
    assert watched.get("api/now").json()["ringing_ids"] == [new]
    assert [(e["verdict"], e["suppressed"]) for e in events(watched)] == [
        (None, None),
        (None, "Works"),
        (None, None),
    ]


def test_a_live_edit_keeps_what_was_alerted_and_rings_for_nothing_old(serve, live):
    api, alerted = serve(live), raise_alert(live)
    assert save(api, flip=3).json()["after"]["wrong_way"] == 3
    assert api.get("api/now").json()["ringing_ids"] == [alerted]
    save(api, flip=3)
    assert [event["event_id"] for event in events(api, kind="wrong_way")] == [alerted]


def test_saving_says_when_the_annotated_video_is_out_of_date(api, run):
    assert not save(api, flip=2).json()["stale_video"]
    (run / "annotated.mp4").write_bytes(b"drawn before the edit")
    assert save(api, flip=2).json()["stale_video"]
