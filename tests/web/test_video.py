"""Which footage a run folder keeps and plays, and finding a moment in it."""

import errno
import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest

from lanewise import InputError
from lanewise.export.kept_footage import keep_footage
from lanewise.footage import Source
from lanewise.progress import Progress
from lanewise.run import clean_video
from lanewise.run.clean_video import keep_videos, kept_video
from tests.web.small_road import (
    FPS,
    LANE_CHANGES_S,
    WRONG_WAY_S,
    frame_number,
    make_run,
    video_source,
    write_video,
)
from vision import VideoFile
from vision.video.seekable import Seekable


@pytest.fixture
def original(tmp_path, mp4):
    (tmp_path / "run").mkdir()
    return video_source(Path(shutil.copy(mp4, tmp_path)))


def why_not(api, time_s):
    return api.get("api/piece", params={"camera": "road", "time_s": time_s}).json()["why_not"]


def test_an_original_plays_from_where_it_is_only_while_it_is_the_same(original, tmp_path, serve):
    api, content = serve(make_run(tmp_path / "run", [original])), original.path.read_bytes()
    assert api.get("api/video?camera=road&time_s=1").content == content
    original.path.write_bytes(content[:999] + bytes([content[999] ^ 1]) + content[1000:])
    assert "has changed since" in why_not(api, 1)
    assert api.get("api/video?camera=road&time_s=1").status_code == 422
    original.path.write_bytes(content)
    assert not why_not(api, 1)


def test_by_default_only_the_events_clips_outlive_the_original(original, tmp_path, serve):
    """The lane changes would keep nearly all of this video, so only the alarm has a clip."""
    run = make_run(tmp_path / "run", [original])
    keep_footage(run, True, Progress())
    keep_footage(run, None, Progress())
    (clip,) = run.rglob("*.mp4")
    original.path.unlink()
    keep_footage(run, None, Progress())
    api = serve(run)
    assert clip.exists() and not why_not(api, WRONG_WAY_S)
    assert "road.mp4 is no longer in" in why_not(api, LANE_CHANGES_S[0])
    keep_footage(run, False, Progress())
    assert not list(run.rglob("*.mp4"))


def test_clips_follow_the_events_through_an_edit(original, tmp_path, serve):
    run = make_run(tmp_path / "run", [original])
    keep_footage(run, None, Progress())
    api = serve(run)
    stored = api.get("api/scene?camera=road").json()
    stored["scene"]["patterns"][2]["centre"].reverse()
    api.put("api/scene?camera=road", json={name: stored[name] for name in ("scene", "revision")})
    original.path.unlink()
    alarms = api.get("api/events?kind=wrong_way").json()["events"]
    assert [why_not(api, event["raised"]) for event in alarms] == [""] * 4


@pytest.mark.parametrize("clean_video", [False, True])
def test_a_folder_of_frames_plays_at_the_rate_that_it_was_read_at(tmp_path, mp4, serve, clean_video):
    (frames := tmp_path / "frames").mkdir()
    for number, frame in zip(range(20), VideoFile(mp4).frames(), strict=False):
        cv2.imwrite(str(frames / f"{number}.png"), frame.bgr())
    run = make_run(tmp_path / "run", [Source(0, 4, frames, True, fps=5)])
    keep_footage(run, clean_video, Progress())
    if clean_video:
        shutil.rmtree(frames)
    (tmp_path / "piece.mp4").write_bytes(serve(run).get("api/converted?camera=road&time_s=2.5").content)
    assert [frame_number(frame.bgr()) for frame in VideoFile(tmp_path / "piece.mp4").frames()] == [
        *range(10, 20)
    ]


def test_a_kept_video_outlives_its_original_and_a_move_of_the_run(original, tmp_path, mp4):
    assert keep_videos(tmp_path / "run", [original]) == []
    assert kept_video(tmp_path / "run", original.path).samefile(original.path)
    original.path.unlink()
    moved = (tmp_path / "run").rename(tmp_path / "moved")
    assert kept_video(moved, original.path).read_bytes() == mp4.read_bytes()


def test_an_original_that_was_written_over_is_not_shown(original, tmp_path):
    keep_videos(tmp_path / "run", [original])
    original.path.write_bytes(b"another day")
    with pytest.raises(InputError, match="has changed since"):
        kept_video(tmp_path / "run", original.path)


def test_another_disk_gets_a_copy_if_there_is_room(original, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EXDEV, "Invalid cross-device link")

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    keep_videos(tmp_path / "run", [original])
    assert kept_video(tmp_path / "run", original.path).read_bytes() == original.path.read_bytes()
    monkeypatch.setattr(clean_video, "FREE_SHARE", 0)
    assert "free space" in keep_videos(tmp_path / "run", [original])[0]


def test_a_new_run_drops_old_videos_but_never_its_own_input(original, tmp_path):
    run = tmp_path / "run"
    keep_videos(run, [original])
    from_the_run = video_source(kept_video(run, original.path))
    keep_videos(run, [from_the_run], wanted=False)
    assert from_the_run.path.exists()
    keep_videos(run, [original], wanted=False)
    assert not list(run.iterdir())
    assert original.path.exists()


@pytest.mark.parametrize(
    ("name", "codec", "plays"),
    [
        *(("a.mp4", "libx264", True), ("a.mkv", "libx264", True), ("b.mp4", "mpeg4", False)),
        *(("a.avi", "mpeg4", False), ("a.ts", "libx264", False), ("a.h264", "libx264", False)),
    ],
)
def test_any_moment_is_the_frame_that_was_analysed(tmp_path, name, codec, plays):
    video = Seekable(write_video(tmp_path / name, codec, seconds=6), 6)
    assert video.plays_in_browser == plays
    for number in 0, 14, 15, 16, 44, 59:
        frames = video.frames((number + 0.5) / FPS, (number + 2.5) / FPS)
        assert [frame_number(frame.bgr()) for frame in frames] == list(range(number, min(number + 3, 60)))


@pytest.mark.parametrize("name", ["divided-avenue-odd-timestamps.avi", "otc-junction-rotation-tag.mov"])
def test_real_oddities_are_found_and_upright(shared, name):
    path = shared / "data" / "video" / name
    frames = [(frame.time, frame.brightness((64, 36)).copy()) for frame in VideoFile(path).frames()]
    video = Seekable(path, frames[-1][0])
    for time_s, picture in frames[:: len(frames) // 3]:
        assert np.array_equal(next(video.frames(time_s, time_s)).brightness((64, 36)), picture)
