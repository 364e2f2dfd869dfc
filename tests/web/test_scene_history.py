"""One history of a scene, whatever replaces it."""

import pytest

from lanewise import Zone, learn, load_scene, save_scene
from lanewise.cli.edit import edit
from lanewise.footage import Source
from lanewise.run.scene_history import history_of
from patterns.edit import changed
from testbed import traffic
from tests.web.small_road import LENGTH_S, make_run, scene
from tracepoints.errors import InputError


def first_names(path):
    with history_of(path) as history:
        return [history.scene(version.id).patterns[0].name for version in reversed(history.versions())]


@pytest.mark.parametrize("place", ["run/scene.json", "cameras/b/scene.json", "lanes.json"])
def test_edit_keeps_every_version_and_restores_one_over_a_broken_file(tmp_path, place, capsys):
    make_run(tmp_path / "run", [Source(0, LENGTH_S)])
    make_run(tmp_path / "cameras", [Source(0, LENGTH_S)], names=("a", "b"))
    save_scene(scene(), path := tmp_path / place)
    edit(path, rename=["1=bus"])
    edit(path, delete=[1])
    path.write_text("{")
    capsys.readouterr()
    edit(path, history=True)
    lines = capsys.readouterr().out.splitlines()
    for line, change in zip(
        lines, ["Patterns: 3", "“fast” to “bus”", "Deleted “bus”", "Not a valid"], strict=True
    ):
        assert change in line
    edit(path, restore=int(lines[1].split()[0]))
    assert load_scene(path).pattern(1).name == "bus"
    with pytest.raises(InputError, match="no version 99"):
        edit(path, restore=99)


def test_a_scene_edited_by_hand_outlives_an_analysis_under_another_name(run):
    save_scene(changed(scene(), 1, name="by hand"), run / "scene.json")
    make_run(run, [Source(0, LENGTH_S)], names=["renamed"])
    assert first_names(run / "scene.json") == ["fast", "by hand", "fast"]


def test_a_scene_whose_file_was_deleted_can_be_restored_on_the_page(api, run):
    (run / "scene.json").unlink()
    (version,) = api.get("api/scene/history?camera=road").json()
    assert not version["in_use"]
    assert len(api.get(f"api/scene?camera=road&version={version['id']}").json()["scene"]["patterns"]) == 3


def test_edit_confirms_a_zone_and_every_way_of_saving_keeps_the_learned_tracepoints(tmp_path, serve, capsys):
    learned = learn(traffic.flow([traffic.lane(0), traffic.lane(1)], 10, speed=25))
    zone = Zone(kind="guide", polygon=[(0, 0), (9, 0), (9, 9)], confirmed=False)
    run = make_run(tmp_path, [Source(0, LENGTH_S)])
    save_scene(learned.model_copy(update={"zones": [zone]}), path := run / "scene.json")
    edit(path)
    assert "guide (not confirmed)" in capsys.readouterr().out
    edit(path, confirm_zone=[1])
    api = serve(run)
    stored = api.get("api/scene?camera=road").json()
    draft = api.post("api/scene/draft?camera=road", json={"scene": stored["scene"], "north_deg": 90}).json()
    api.put(
        "api/scene?camera=road", json={"scene": draft["scene"], "revision": stored["revision"]}
    ).raise_for_status()
    with history_of(path) as history:
        newest = history.scene(history.versions()[0].id)
    assert newest.north_deg == 90 and newest.zones[0].confirmed
    assert all(pattern.tracepoints for pattern in learned.patterns)
    assert [p.tracepoints for p in (newest, *newest.patterns)] == [
        p.tracepoints for p in (learned, *learned.patterns)
    ]


def test_the_backups_of_version_1_start_the_history(version1):
    edit(version1 / "scene.json", rename=["1=new"])
    *backups, before, after = first_names(version1 / "scene.json")
    assert (sorted(backups), before, after) == (["before the edit", "before the overwrite"], "fast", "new")


def test_the_page_says_when_edit_has_left_the_events_behind(api, run):
    edit(run / "scene.json", flip=[3])
    stored = api.get("api/scene?camera=road").json()
    assert stored["rules_due"]
    saved = api.put(
        "api/scene?camera=road", json={name: stored[name] for name in ("scene", "revision")}
    ).json()
    assert saved["after"]["wrong_way"] == 4
    assert not api.get("api/scene?camera=road").json()["rules_due"]
