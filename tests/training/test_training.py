import numpy as np
import pytest
import torch

from training import examples
from training.crops import CROP, crop
from training.export import export
from training.label import CLIPS, clips
from training.loss import loss
from training.render import film
from training.train import train
from vision.boxes import areas, iou
from vision.detection.networks import builtin, builtin_format
from vision.detection.networks.cpu import CpuModel


@pytest.fixture(scope="module")
def renders(tmp_path_factory):
    folder = tmp_path_factory.mktemp("renders")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(film, "STREETS_A_REEL", 8)
        film.render(folder, 1)
    return folder


def test_the_shipped_network_is_small():
    assert sum(path.stat().st_size for path in (builtin.WEIGHTS, builtin.WEIGHTS.with_suffix(".bin"))) < 2e6


def test_no_scored_camera_and_no_unlicensed_clip_is_trained_on(shared):
    names = [clip.name for clip, _ in clips(shared / "data" / "video")]
    assert len(names) > len(CLIPS) and all(name.startswith(("jamcam-", "a13-", "intel-")) for name in names)
    assert not [name for name in names if "blackfriars" in name or "pentonville" in name]


def test_rendered_boxes_lie_where_the_shipped_network_sees_vehicles(renders):
    overlaps = []
    for each in examples.load(renders):
        large = each.rows[(each.rows[:, 4] == 0) & (areas(each.rows[:, :4]) > 400), :4]
        found = builtin.detect(*map(np.ascontiguousarray, (each.picture, each.background, each.motion)))
        overlaps += iou(large, found.boxes).max(axis=1, initial=0).tolist()
    assert len(overlaps) > 20 and np.median(overlaps) > 0.6


def test_the_loss_is_least_for_the_answer_that_decodes_to_the_truth():
    truth, maps = np.array([[16.0, 24, 64, 48, 0]]), torch.zeros(1, 6, 12, 12)
    rows, columns = np.indices((12, 12))
    middles = (np.stack([columns, rows]) + 0.5) * builtin_format.CELL_PX
    maps[0, :2] = torch.from_numpy((np.array([40, 36])[:, None, None] - middles) / [[[48]], [[24]]])
    maps[0, 2] = np.log(48 / builtin_format.USUAL_EXTENT_PX)
    assert builtin_format.boxes(maps[0, :4, 4, 5:6].numpy(), [4], [5]) == pytest.approx(truth[:, :4])
    assert loss(maps, [truth])[1] < 1e-3 < loss(maps + 0.1, [truth])[1]


def test_a_stopped_run_goes_on_and_exports_a_model_that_runs(renders, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("training.export.CALIBRATION_CROPS", 2)
    checkpoint = tmp_path / "checkpoint.safetensors"
    for steps in 1, 2, 2:
        train(renders, renders, checkpoint, steps)
    assert [line.split(":")[0] for line in capsys.readouterr().out.splitlines()] == ["step 1", "step 2"]
    export(checkpoint, renders, tmp_path / "model.xml")
    layers, _ = crop(np.random.default_rng(0), examples.load(renders)[0], 1.0)
    (maps,) = CpuModel(tmp_path / "model.xml").maps(builtin_format.packed(layers))
    assert maps.shape == (6, *CROP[::-1] // builtin_format.CELL_PX) and np.isfinite(maps).all()
