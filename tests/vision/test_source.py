from itertools import pairwise
from types import SimpleNamespace

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracepoints.errors import InputError
from vision import VideoFile, load_detector, track_video
from vision.video.source import timed


def sound(path):
    with av.open(path, "w", "mp4") as output:
        stream = output.add_stream("aac", 8000, layout="mono")
        frame = av.AudioFrame.from_ndarray(np.zeros((1, 8000), np.float32), "fltp", "mono")
        frame.sample_rate = 8000
        output.mux([*stream.encode(frame), *stream.encode()])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "does not exist"),
        (lambda path: path.mkdir(), "is not a file"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.write_text("track_id,time\n" * 99), "cannot be read as video"),
        (sound, "has no video stream"),
    ],
)
def test_a_file_with_no_video_gets_one_line(tmp_path, make, cause):
    make(tmp_path / "road.mp4")
    with pytest.raises(InputError, match=rf"^[^\n]*road.mp4 {cause}[^\n]*$"):
        VideoFile(tmp_path / "road.mp4")


@pytest.mark.parametrize("name", ["freeway-four-lane-lowres.avi", "thai-edited-wrong-way.mkv"])
def test_a_truncated_file_gives_what_it_has_and_says_so(videos, tmp_path, name):
    whole = (videos / name).read_bytes()
    (tmp_path / name).write_bytes(whole[: len(whole) // 4])
    tracked = track_video(VideoFile(tmp_path / name), load_detector("builtin"))
    assert len(tracked.tracks) and tracked.notices[0].startswith("Only ")


def test_a_single_frame_has_no_tracks(studio, either):
    tracked = studio.track(lambda _: studio.road(), 1 / 25, either)
    assert not len(tracked.tracks) and tracked.frame_times.tolist() == [0]


def test_skipped_frames_keep_their_times_and_harm_no_others(videos):
    video = VideoFile(videos / "night-city-motorbikes.mp4")
    every = {frame.time: frame.brightness((64, 32)) for frame in video.frames()}
    some = {frame.time: frame.brightness((64, 32)) for frame in video.frames(needed_every_s=0.06)}
    assert list(video.frame_times) == list(every) and len(some) < 0.6 * len(every)
    assert all((picture == every[time]).all() for time, picture in some.items())


def test_rotation_tags_and_raw_streams(videos):
    turned, raw = (
        VideoFile(videos / f"otc-junction-{end}") for end in ("rotation-tag.mov", "raw-stream.h264")
    )
    assert (turned.size, raw.size, raw.rate_assumed, turned.rate_assumed) == (
        (600, 800),
        (800, 600),
        True,
        False,
    )
    assert next(turned.frames()).bgr().shape == (800, 600, 3)


def test_stamps_out_of_order_give_the_real_length(videos):
    times = [frame.time for frame in VideoFile(videos / "divided-avenue-odd-timestamps.avi").frames()]
    assert np.diff(times).min() > 0 and times[-1] == pytest.approx(31, abs=1)


@given(st.lists(st.none() | st.floats(-1e5, 1e5), min_size=1, max_size=40))
def test_time_starts_at_zero_and_rises_whatever_the_stamps(stamps):
    frames = [SimpleNamespace(pts=stamp, time=stamp) for stamp in stamps]
    times, shown = zip(*timed(frames, 0.04), strict=True)
    assert list(shown) == frames and times[0] == pytest.approx(0, abs=1e-9)
    assert all(a < b for a, b in pairwise(times))
