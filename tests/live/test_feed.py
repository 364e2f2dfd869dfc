"""Every kind of source, through to its clip."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import islice

import av
import numpy as np
import pytest

from lanewise.live.camera.pictures import jpeg_of
from lanewise.live.config.settings import CameraSettings
from lanewise.live.stream import feed as feed_module
from lanewise.live.stream import opening
from lanewise.live.stream.errors import FeedError, LoginRefusedError
from lanewise.live.stream.feed import Feed
from testbed.camera_footage import ffmpeg
from testbed.packet_damage import corrupted, restamped, wrapping
from testbed.servers import LOOPBACK, MediaServer, Relay, free_port, wait_for
from testbed.web_camera import WebCamera, mjpeg
from vision import VideoFile

PASSWORD = "p@ss#w0rd!"


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A swamped machine must not pass for a stalled camera."""
    monkeypatch.setattr(feed_module, "STALL_S", 60)
    monkeypatch.setattr(opening, "STALL_S", 60)
    monkeypatch.setattr(opening, "ANSWER_S", 60)


@pytest.fixture(scope="module")
def server(with_servers, offence, tmp_path_factory):
    with MediaServer(tmp_path_factory.mktemp("server"), PASSWORD) as server, server.camera("road", offence):
        yield server


def connect(url, **settings):
    def attempt():
        with suppress(FeedError):
            return Feed(CameraSettings(url=str(url), **settings), threading.Event())

    return closing(wait_for(attempt, "the stream"))


def clip_of(feed, path):
    """The frames that the packet buffer's packets decode to."""
    packets = feed.packet_buffer.between(0, np.inf)
    feed.packet_buffer.write(packets, path)
    return packets, list(VideoFile(path).frames())


@contextmanager
def mjpeg_camera(pictures):
    with WebCamera(lambda _: mjpeg(time.sleep(0.1) or jpeg_of(picture) for picture in pictures)) as camera:
        yield f"{camera.origin}/video"


@pytest.mark.parametrize("how", ["tcp", "udp", "hls"])
def test_a_stream_gives_timed_frames_and_a_clip_of_its_own_packets(how, server, tmp_path):
    url = server.hls_url("road") if how == "hls" else server.url("road")
    with connect(url, transport="udp" if how == "udp" else "tcp") as feed:
        frames = list(islice(feed.frames(100), 10))
        packets, clip = clip_of(feed, tmp_path / "clip.mp4")
        assert feed.packet_buffer.playable
        assert not feed.finite
    assert frames[0].size == (384, 216)
    assert frames[0].time >= 100
    assert np.median(np.diff([frame.time for frame in frames])) == pytest.approx(0.12, abs=0.061)
    shown = next(frame for frame in frames if frame.time == pytest.approx(packets[0].time, abs=1e-3))
    assert np.array_equal(clip[0].bgr(), shown.bgr()), "it is not encoded again"


def test_mjpeg_is_timed_by_arrival_and_not_at_ffmpeg_s_guess(frames, tmp_path):
    with mjpeg_camera([frame.bgr() for frame in frames]) as url, connect(url) as feed:
        times = [frame.time for frame in islice(feed.frames(0), 35)]
        packets, clip = clip_of(feed, tmp_path / "clip.nut")
        assert not feed.packet_buffer.playable
    assert times[-1] > 35 * 0.04 * 1.3
    assert len(clip) == len(packets)


def test_a_change_of_resolution_ends_the_connection(frames):
    pictures = [frames[0].bgr()] * 12 + [frames[0].bgr()[:108, :192]] * 50
    with (
        mjpeg_camera(pictures) as url,
        connect(url) as feed,
        pytest.raises(FeedError, match="changed to 192x108"),
    ):
        list(feed.frames(0))


def test_a_device_is_opened_by_its_format(tmp_path):
    with connect("testsrc2=s=160x120:r=25,realtime", format="lavfi") as feed:
        assert [frame.size for frame in islice(feed.frames(0), 3)] == [(160, 120)] * 3


def test_damaged_packets_and_stamps_that_jump_or_wrap_do_not_break_the_timeline(server):
    def times_under(damage):
        with Relay(server.port) as relay, connect(server.url("road", relay.port)) as feed:
            frames, began_s = feed.frames(0), time.monotonic()
            times = [frame.time for frame in islice(frames, 3)]
            relay.damage = damage
            times += [frame.time for frame in islice(frames, 25)]
            return np.array(times), time.monotonic() - began_s

    with ThreadPoolExecutor(4) as pool:
        for times, took_s in pool.map(
            times_under, [corrupted(0.2), restamped(3600), restamped(-3600), wrapping(1)]
        ):
            assert len(times) == 28
            assert (np.diff(times) > 0).all()
            assert 1.5 < np.ptp(times) < took_s + 30


@pytest.mark.parametrize(
    ("name", "codec", "playable"),
    [
        ("b-frames.mp4", "libx264 -bf 3", True),
        ("annex-b.ts", "libx264", True),
        ("h265.mkv", "libx265 -x265-params log-level=none", True),
        ("full-colour.mp4", "libx264 -pix_fmt yuv444p", False),
        ("mpeg4.avi", "mpeg4 -bf 2", False),
        ("raw.nut", "rawvideo -pix_fmt yuyv422", False),
    ],
)
def test_a_file_is_replayed_whole_and_its_clip_has_every_frame(name, codec, playable, with_ffmpeg, tmp_path):
    ffmpeg("-f", "lavfi", "-i", "testsrc2=s=96x64:r=50:d=0.4", "-c:v", *codec.split(), tmp_path / name)
    with connect(tmp_path / name) as feed:
        frames = list(feed.frames(7))
        assert (feed.finite, feed.packet_buffer.playable) == (True, playable)
        _, clip = clip_of(feed, tmp_path / "clip")
    assert [frame.time for frame in frames] == pytest.approx(7 + np.arange(20) / 50, abs=0.05)
    assert len(clip) == 20
    assert all(np.array_equal(a.bgr(), b.bgr()) for a, b in zip(frames, clip, strict=True))
    with av.open(tmp_path / "clip") as container:
        assert ("mp4" in container.format.name) == playable


def test_a_backlog_is_dropped_at_a_key_frame(with_ffmpeg, tmp_path, monkeypatch):
    monkeypatch.setattr(feed_module, "BACKLOG_S", 0.1)
    ffmpeg("-f", "lavfi", "-i", "testsrc2=s=96x64:r=50:d=1", "-g", 10, "-bf", 0, tmp_path / "short.mp4")
    with connect(tmp_path / "short.mp4") as feed:
        frames = feed.frames(0)
        next(frames)
        wait_for(lambda: len(feed.packet_buffer.between(0, np.inf)) == 50)
        rest = list(frames)
    assert rest[-1].time == pytest.approx(0.98)
    assert rest[0].raw.key_frame or len(rest) == 49  # unless the reader was itself held up throughout
    assert len(feed.packet_buffer.between(0, np.inf)) == 50


def test_failures_name_their_cause_and_not_the_address(server):
    for url, kind, cause in (
        (server.url("road", password="wrong-secret"), LoginRefusedError, "refuses the user name or password"),
        (server.url("nothing"), FeedError, "no stream at that path"),
        (server.url("road", free_port()), FeedError, "Connection refused"),
    ):
        with pytest.raises(kind, match=cause) as raised:
            Feed(CameraSettings(url=url), threading.Event())
        assert LOOPBACK not in str(raised.value)
        assert raised.value.__suppress_context__
