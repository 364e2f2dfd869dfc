"""A run over a part of a file shows that part's frames."""

import io
import json
import zipfile

import av
import cv2
import numpy as np
import pytest

from lanewise import Result
from lanewise.export.pictures import write_video
from lanewise.footage import Footage, Source
from lanewise.progress import Progress
from tests.web import small_road
from tests.web.pages import shown_frame, until
from tests.web.small_road import FPS, SIZE, WRONG_WAY_S, frame_number, make_run
from vision import VideoFile
from vision.video.part import VideoPart
from vision.video.seekable import length_s

#: The file's second 0 is the timeline's 5, and only its seconds 12 to 22 were analysed.
SHIFT_S, START_S, END_S = 5, 17, 27


def part_of(path):
    return Source(START_S, END_S, path, True, SHIFT_S)


def number_at(time_s):
    return int((time_s - SHIFT_S) * FPS + 0.01)


def first_number(content):
    with av.open(io.BytesIO(content)) as container:
        return frame_number(next(container.decode(video=0)).to_ndarray(format="bgr24"))


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.ts", "a.h264", "a.avi"])
def test_a_part_has_the_frames_and_times_of_the_whole(tmp_path, name):
    video = VideoFile(small_road.write_video(tmp_path / name, seconds=6))
    whole = [(round(frame.time, 3), frame_number(frame.bgr())) for frame in video.frames()]
    assert length_s(video) == pytest.approx(6)
    for from_s, to_s in (0, 1), (1.55, 3.25), (3, 99):
        frames = VideoPart(video.path, from_s, to_s).frames()
        assert [(round(frame.time, 3), frame_number(frame.bgr())) for frame in frames] == [
            frame for frame in whole if from_s <= frame[0] < to_s
        ]


def test_the_annotated_video_is_the_range(tmp_path, mp4):
    footage = Footage("road", small_road.tracks(), [Source(START_S, START_S + 1, mp4, True, SHIFT_S)])
    write_video(tmp_path / "out.mp4", Result.of(footage, small_road.scene()), Progress())
    video = VideoFile(tmp_path / "out.mp4")
    numbers = [frame_number(cv2.resize(frame.bgr(), SIZE)[8:]) for frame in video.frames()]
    assert numbers == list(range(number_at(START_S), number_at(START_S + 1)))
    assert video.duration_s == pytest.approx(1, abs=0.2)


@pytest.mark.parametrize("kind", ["mp4", "avi"])
def test_pieces_stills_and_clips_show_the_right_frames(serve, tmp_path, request, kind):
    api = serve(make_run(tmp_path / "run", [part_of(request.getfixturevalue(kind))]))
    piece = api.get("api/piece", params={"camera": "road", "time_s": 20}).json()
    assert piece["url"].startswith("api/video") == (kind == "mp4")
    assert first_number(api.get(piece["url"]).content) == number_at(piece["zero_s"])
    (event,) = api.get("api/events", params={"kind": "wrong_way"}).json()["events"]
    with zipfile.ZipFile(
        io.BytesIO(api.get(f"api/events/{event['event_id']}/evidence.zip").content)
    ) as packed:
        facts = json.loads(packed.read("event.json"))
        snapshot = cv2.imdecode(np.frombuffer(packed.read("snapshot.jpg"), np.uint8), cv2.IMREAD_COLOR)
        assert first_number(packed.read("clip.mp4")) == number_at(START_S)
    assert frame_number(snapshot) == number_at(facts["snapshot"]["time"])


def test_the_page_plays_the_right_frames(visit, tmp_path, mp4):
    page = visit(make_run(tmp_path / "run", [part_of(mp4)]), f"#/video?camera=road&time={WRONG_WAY_S + 0.05}")
    until(page, lambda: shown_frame(page) == number_at(WRONG_WAY_S))
    assert page.locator("video").evaluate("video => video.currentTime") == pytest.approx(15.05)
