"""What is handed on: whole clips, with the bystanders blurred."""

import base64
import io
import json
import re
import zipfile
from dataclasses import replace
from datetime import timedelta

import av
import cv2
import numpy as np
import pytest

from lanewise import Result, Tracks
from lanewise.export.pictures import write_video
from lanewise.export.run_folder import store_results
from lanewise.footage import Footage, Source
from lanewise.progress import Progress
from lanewise.render.encoder import encode
from lanewise.scenes.picture import encode_picture
from lanewise.store import opened
from lanewise.store.media import Media, put_media
from tests.web import small_road
from tests.web.small_road import FPS, MORNING, SIZE, WRONG_WAY_S, frame_number, make_run, raise_alert

#: A van that stands beside the road, and a place on it.
VAN, ON_VAN = (130, 92, 60, 24), np.s_[96:112, 136:184]


def evidence(api, **options):
    (event,) = api.get("api/events?kind=wrong_way").json()["events"]
    packed = api.get(f"api/events/{event['event_id']}/evidence.zip", params=options).content
    files = zipfile.ZipFile(io.BytesIO(packed))
    return files, json.loads(files.read("event.json"))


def frames_of(content):
    with av.open(io.BytesIO(content)) as clip:
        return [frame.to_ndarray(format="bgr24") for frame in clip.decode(video=0)]


def decoded(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def contrast(picture):
    return picture[..., 1].std()


@pytest.fixture(scope="module")
def halves(tmp_path_factory):
    """The road's seconds 12 to 22, and 22 to 32."""
    folder = tmp_path_factory.mktemp("halves")
    paths = [small_road.write_video(folder / f"{at}.mp4", seconds=10, first=at * FPS) for at in (12, 22)]
    return [Source(at, at + 10, path, True, at) for at, path in zip((12, 22), paths, strict=True)]


@pytest.fixture(scope="module")
def chequered(tmp_path_factory):
    """A video with fine detail everywhere, as a result with the road's traffic and the van."""
    path = tmp_path_factory.mktemp("chequered") / "road.mp4"
    picture = np.repeat((np.indices(SIZE[::-1]) // 2).sum(axis=0)[..., None] % 2 * 255, 3, axis=2).astype(
        np.uint8
    )
    encode(path, ((number / FPS, picture) for number in range(30 * FPS)), SIZE, FPS)
    time = np.arange(0, 30, 0.5)
    van = Tracks.from_columns([99] * 60, time, [(160, 116)] * 60, [VAN] * 60, ["car"] * 60, SIZE)
    tracks = Tracks.concatenate([small_road.tracks(), van])
    result = Result.of(Footage("road", tracks, [Source(0, 30, path, True)]), small_road.scene())
    return replace(result, events=[event for event in result.events if event.kind == "wrong_way"])


def test_a_clip_runs_on_through_the_next_file(serve, tmp_path, halves):
    files, facts = evidence(serve(make_run(tmp_path, halves)))
    numbers = list(map(frame_number, frames_of(files.read("clip.mp4"))))
    assert numbers == list(range(numbers[0], numbers[-1] + 1))
    assert numbers[0] / FPS < facts["event"]["start"] - 4 and numbers[-1] / FPS > facts["event"]["end"] + 4
    assert not facts["clip_warning"]


def test_a_clip_says_what_it_lacks(serve, tmp_path, halves):
    gone = replace(halves[1], path=tmp_path / "gone.mp4")
    files, facts = evidence(serve(make_run(tmp_path, [halves[0], gone])))
    assert re.fullmatch(
        r"The clip shows [12].* s of the event's [34].* s: gone.mp4 is not.*", facts["clip_warning"]
    )
    assert b"The clip shows" in files.read("README.txt")


def test_a_clip_s_margin_stops_at_a_file_of_another_hour(serve, tmp_path, halves):
    early = replace(halves[0].later(3), clock=MORNING)
    late = replace(halves[1].later(3), clock=MORNING + timedelta(hours=1))
    assert evidence(serve(make_run(tmp_path, [early, late])))[1]["clip"]["end"] == early.end_s


def test_bystanders_are_blurred_in_all_that_is_shared_unless_the_original_is_asked_for(
    serve, tmp_path, chequered
):
    store_results(tmp_path, [chequered], [""], 900)
    api = serve(tmp_path)
    for original in False, True:
        files, facts = evidence(api, original=original)
        clip = frames_of(files.read("clip.mp4"))
        assert facts["blurred"] != original
        for picture in decoded(files.read("snapshot.jpg")), *clip[::10]:
            assert (contrast(picture[ON_VAN]) > 60) == original
        offender = clip[round((WRONG_WAY_S + 1 - facts["clip"]["start"]) * FPS)][70:80, 232:248]
        assert contrast(offender) > 60

    (pictured,) = re.findall(
        r'<img src="data:image/jpeg;base64,([^"]+)', api.get("api/exports/report.html").text
    )
    thumbnail = api.get(f"api/events/{facts['event']['event_id']}/thumbnail.jpg?original=true").content

    def flat_share(picture):
        return (np.abs(cv2.GaussianBlur(picture, (0, 0), 1).astype(int) - 127).max(axis=2) < 12).mean()

    assert flat_share(decoded(base64.b64decode(pictured))) > flat_share(decoded(thumbnail)) + 0.05


def test_the_report_s_road_is_blurred_where_a_vehicle_stood(serve, tmp_path, chequered):
    road = encode_picture(frames_of(chequered.footage.sources[0].path.read_bytes())[0])
    store_results(
        tmp_path, [replace(chequered, scene=chequered.scene.model_copy(update={"picture": road}))], [""], 900
    )
    (jpeg,) = re.findall(
        r'<image href="data:image/jpeg;base64,([^"]+)', serve(tmp_path).get("api/exports/report.html").text
    )
    picture = decoded(base64.b64decode(jpeg))
    assert contrast(picture[ON_VAN]) < 10 and contrast(picture[50:80]) > 60


def test_the_annotated_video_is_blurred_on_request(tmp_path, chequered):
    (source,) = chequered.footage.sources
    result = replace(chequered, footage=replace(chequered.footage, sources=[replace(source, end_s=0.2)]))
    for blur in False, True:
        write_video(tmp_path / "out.mp4", result, Progress(), blur)
        picture = cv2.resize(frames_of((tmp_path / "out.mp4").read_bytes())[0], SIZE)
        assert (contrast(picture[ON_VAN]) < 30) == blur


def test_a_live_clip_whose_tracks_are_gone_is_blurred_all_over(serve, live, chequered):
    event_id = raise_alert(live)
    (live / "clip.mp4").write_bytes(chequered.footage.sources[0].path.read_bytes())
    with opened(live) as store:
        put_media(store, Media(event_id, "road", WRONG_WAY_S + 1, None, "clip.mp4", 0, 30))
        store.execute("DELETE FROM tracks")
    assert max(map(contrast, frames_of(evidence(serve(live))[0].read("clip.mp4")))) < 10
