from fractions import Fraction

import av
import numpy as np
import pytest

from detectors.core.events import Event
from lanewise.render import Clip, write_annotated
from lanewise.render.palette import RED
from patterns.scene.model import Scene
from tracepoints.tracks import Tracks
from vision import VideoFile

ROAD = (70, 110, 90)
SCALE = 768 / 320


@pytest.fixture
def film(tmp_path):
    def film(times_s, size=(320, 240)):
        path = tmp_path / f"{size[0]}.mkv"
        with av.open(path, "w") as container:
            stream = container.add_stream("ffv1", 10)
            stream.width, stream.height = size
            stream.pix_fmt, stream.codec_context.time_base = "bgr0", Fraction(1, 1000)
            for time_s in times_s:
                frame = av.VideoFrame.from_ndarray(np.full((*size[::-1], 3), ROAD, np.uint8), "bgr24")
                frame.pts = round(time_s * 1000)
                container.mux(stream.encode(frame))
            container.mux(stream.encode())
        return VideoFile(path)

    return film


@pytest.fixture
def out(tmp_path):
    return tmp_path / "run" / "annotated.mp4"


def watch(path):
    with av.open(path) as container:
        return {round(f.time, 3): f.to_ndarray(format="bgr24").astype(int) for f in container.decode(video=0)}


@pytest.mark.parametrize(("size", "shown"), [((901, 507), (900, 508)), ((1080, 1920), (720, 1280))])
def test_a_browser_can_play_it(film, out, size, shown):
    write_annotated(out, [Clip(film([0, 0.1], size))], Scene(), Tracks.from_columns([], [], []), [])
    with av.open(out) as container:
        codec = container.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, (codec.width, codec.height)) == ("h264", "yuv420p", shown)
    assert out.read_bytes().index(b"moov") < out.read_bytes().index(b"mdat")
    assert watch(out)[0][300, 300] == pytest.approx(ROAD, abs=5)


def test_clips_keep_their_own_timing_end_to_end(film, out, scene, tracks):
    clips = [Clip(film([0, 0.1, 0.45])), Clip(film([0, 0.2], (640, 480)), start_s=1)]
    reported = []
    write_annotated(out, clips, scene, tracks, [], progress=lambda *step: reported.append(step))
    assert list(watch(out)) == [0, 0.1, 0.45, 1, 1.2]
    assert reported[-1] == (pytest.approx(1.2), 5)


def test_lanes_follow_a_clips_offset_and_boxes_do_not(film, out, scene, tracks):
    write_annotated(out, [Clip(film([0, 1]), offset=(0, -20))], scene, tracks, [])
    drawn = np.abs(watch(out)[1] - ROAD).sum(axis=2)
    assert drawn[: round(80 * SCALE), round(60 * SCALE)].argmax() == pytest.approx(40 * SCALE, abs=2)
    assert drawn[round(110 * SCALE), round(160 * SCALE)] > 250


def test_an_offender_is_marked_and_captioned_only_during_its_event(film, out, scene, tracks):
    event = Event("wrong_way", "critical", 7, start=1, raised=1.8, end=2, x=160, y=110)
    write_annotated(out, [Clip(film([0, 0.5, 1.5, 3, 5]))], scene, tracks, [event], ["A notice."])
    red = {time_s: (np.abs(image - RED) < 40).all(axis=2) for time_s, image in watch(out).items()}
    assert [time_s for time_s in red if red[time_s][400:].any()] == [1.5, 3]
    assert [time_s for time_s in red if red[time_s][:400].any()] == [1.5]
    beside_the_car = np.flatnonzero(red[1.5][round(95 * SCALE)])
    assert beside_the_car[[0, -1]] / SCALE == pytest.approx([195, 225], abs=3)


def test_an_interrupted_run_leaves_no_file(film, out, scene, tracks):
    def interrupt(time_s, frames):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_annotated(out, [Clip(film([0, 0.1]))], scene, tracks, [], progress=interrupt)
    assert not list(out.parent.iterdir())
