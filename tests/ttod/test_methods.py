import sys

import numpy as np
import polars as pl
import pytest
import torch

import lanewise
from detectors.trips.ttod import classifier, gcn, generator, global_vae
from detectors.trips.ttod.method import Ttod
from detectors.trips.ttod.ratio import RoadRatio
from detectors.trips.ttod.roads import road_map
from detectors.trips.ttod.steps import steps_of
from lanewise.cli import main
from lanewise.testing import check_method, sample_trips
from tracepoints.errors import InputError

QUICK = {"simulated": 300, "epochs": 4}


@pytest.fixture(autouse=True)
def _few_examples(monkeypatch):
    monkeypatch.setattr(generator, "EXAMPLES", 80)


@pytest.fixture
def outliers(monkeypatch, capfd, trips_csv, tmp_path):
    """Runs the command, and gives its scores and all that it printed."""

    def run(name, *arguments):
        line = ["lanewise", "outliers", trips_csv, "-o", tmp_path / f"{name}.csv", *arguments]
        monkeypatch.setattr(sys, "argv", list(map(str, line)))
        with pytest.raises(SystemExit) as stop:
            main()
        assert not stop.value.code
        return pl.read_csv(tmp_path / f"{name}.csv"), "".join(capfd.readouterr())

    return run


def flagged(table):
    return set(table.filter(outlier=1)["track_id"])


@pytest.mark.parametrize(("method", "options"), [(Ttod, QUICK), (RoadRatio, {})])
def test_the_contract(method, options, town_osm, trips):
    scores = check_method(method, trips, roads=town_osm, **options)
    assert trips.ids[scores.outlier].tolist() == ["detour", "loop"]
    assert scores.reason[40] == "detour: 2.8 km where the shortest way is 1.6 km"
    assert [reason.startswith("not judged") for reason in scores.reason[-2:]] == [True, True]


def test_train_save_load_and_adapt(outliers, town_osm, tmp_path):
    saved, ttod = tmp_path / "town.npz", ("--method", "ttod", "--roads", town_osm)
    table, printed = outliers(
        "first", "--roads", town_osm, "--set", "simulated=300,epochs=4", "--save", saved
    )
    assert flagged(table) == {"detour", "loop"}
    assert "ttod: 2 of 44 trips" in printed
    assert "epoch 4 of 4" in printed
    assert "Not judged: 1 of the trips, because their fixes do not match the roads" in printed
    assert '"usual":[0,' in (tmp_path / "first.html").read_text()
    assert outliers("loaded", "--load", saved)[0].equals(table)
    table, printed = outliers("adapted", *ttod, "--set", f"pretrained={saved},dedrift=false")
    assert flagged(table) == {"detour", "loop"}
    assert "Pre-training" not in printed


def test_the_plain_ratio_from_the_command_line(outliers, town_osm):
    table, printed = outliers("scores", "--method", "road-ratio", "--roads", town_osm)
    assert "road-ratio: 2 of 44 trips" in printed
    assert table["length_ratio"].max() == pytest.approx(19 / 9, rel=0.01)


def test_what_is_missing_is_named(town_osm, trips, trips_csv, monkeypatch):
    for these, options, cause in (
        (trips, {}, "--roads"),
        (trips, {"roads": "nowhere.osm"}, "no such file"),
        (sample_trips(), {"roads": town_osm}, "latitude and longitude"),
        (trips, {"roads": town_osm, "pretrained": trips_csv}, "not a trained model"),
    ):
        with pytest.raises(InputError, match=cause):
            lanewise.fit_outliers(these, "ttod", **options)
    monkeypatch.setattr(road_map, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install .*\[roads\]"):
        lanewise.fit_outliers(trips, "ttod", roads=town_osm)


def test_stopped_training_resumes_to_the_same_weights(town, cache, monkeypatch, caplog):
    network, routes = town
    lessons = steps_of(network, routes), gcn.embed(gcn.train(network, 0), network), 3, 0
    whole = global_vae.train(*lessons)

    def stop(message, device, epoch, *rest):
        if epoch == 3:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(global_vae.log, "info", stop)
        global_vae.train(*lessons)
    with caplog.at_level("INFO", "lanewise.training"):
        assert np.allclose(global_vae.train(*lessons), whole, atol=1e-5)
    assert caplog.messages[-2] == "Resuming after epoch 2 of 3"
    assert not list(cache.rglob("*.npz"))


def test_training_embeds_neighbours_more_alike_than_strangers(town, monkeypatch):
    def margin(network):
        embeddings = gcn.embed(gcn.train(network, 0), network)
        alike = embeddings @ embeddings.T
        return alike[gcn.edge_graph(network).nonzero()].mean() - alike.mean()

    trained = margin(town[0])
    monkeypatch.setattr(gcn, "ROUNDS", 0)
    assert trained > 2 * margin(town[0]) > 0


def test_dedrift_varies_training_and_not_judging():
    layer, latents = classifier.Dedrift(8), torch.ones(500, 8)
    assert layer(latents).std() > 0.2
    assert torch.equal(layer.eval()(latents), latents)
