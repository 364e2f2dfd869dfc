import shutil
import subprocess
from collections import Counter
from pathlib import Path

import polars as pl
import pytest

import lanewise


@pytest.fixture(scope="module")
def weights(shared):
    return str(shared / "models/yolo11n.pt")


@pytest.fixture(scope="module")
def freeway(shared, weights, tmp_path_factory):
    clip, folder = shared / "data/video/freeway-four-lane-lowres.avi", tmp_path_factory.mktemp("freeway")
    return clip, folder, lanewise.analyze(clip, folder, model=weights, video=False)[0]


def main_lanes(scene):
    """Those that start in the lower half of the picture and run up it."""
    return [p.id for p in scene.patterns if p.line[0, 1] > 120 and p.line[-1, 1] < 60]


def test_the_freeway_has_four_main_lanes_and_no_wrong_way_driver(freeway):
    result = freeway[2]
    assert len(main_lanes(result.scene)) == 4
    assert not [event for event in result.events if event.kind == "wrong_way"]


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg to reverse the clip")
def test_played_backwards_its_vehicles_are_flagged_once_each(freeway, weights, tmp_path):
    clip, folder, forwards = freeway
    backwards = tmp_path / "backwards.mp4"
    subprocess.run(
        ["ffmpeg", "-v", "error", "-i", clip, "-vf", "reverse", "-crf", "15", backwards], check=True
    )
    lanes = main_lanes(forwards.scene)
    events = lanewise.detect(backwards, lanewise.load_scene(folder / "scene.json"), model=weights)
    flagged = Counter(e.track_id for e in events if e.kind == "wrong_way" and e.from_pattern in lanes)
    vehicles = forwards.passages["pattern"].is_in(lanes).sum()
    assert 0.9 * vehicles <= len(flagged) <= 1.1 * vehicles
    assert set(flagged.values()) == {1}


def test_a_different_view_is_refused(run, shared, freeway):
    with pytest.raises(SystemExit, match="different view"):
        run(
            "analyze",
            shared / "data/video/china-guide-lanes.mp4",
            "-o",
            "out",
            "--scene",
            freeway[1] / "scene.json",
        )
    assert not Path("out").exists()


def test_clips_of_one_view_are_one_camera(run, shared):
    video = shared / "data/video"
    clips = [
        *sorted(video.glob("jamcam-a13-series/a13-20170921-10*"))[:2],
        video / "otc-junction-rotation-tag.mov",
    ]
    run("analyze", *clips, "-o", "out", "--model", "builtin")
    assert set(pl.read_parquet("out/tracks.parquet")["camera"]) == {
        "jamcam-a13-series",
        "otc-junction-rotation-tag",
    }
    assert len(list(Path("out").glob("*/annotated.mp4"))) == 2


def test_a_truncated_file_gives_its_part_and_states_the_shortfall(run, shared):
    whole = (shared / "data/video/topdown-arrows-lowres.avi").read_bytes()
    Path("cut.avi").write_bytes(whole[: len(whole) // 2])
    printed = run("analyze", "cut.avi", "-o", "out", "--model", "builtin", "--no-video")
    (shortfall,) = [line for line in Path("out/summary.txt").read_text().splitlines() if "cut.avi" in line]
    assert shortfall in printed
    assert len(pl.read_parquet("out/tracks.parquet"))


@pytest.mark.parametrize("content", [b"", b"no video at all" * 99])
def test_what_is_no_video_gets_a_one_line_error(run, content):
    Path("clip.mp4").write_bytes(content)
    with pytest.raises(SystemExit, match=r"\AError: .*clip\.mp4.*\Z"):
        run("analyze", "clip.mp4", "-o", "out")
