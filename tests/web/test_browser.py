"""The page in real Chromium."""

import json
import re
import zipfile

import cv2
import numpy as np
import pytest

from lanewise import load_scene, save_scene
from lanewise.export.files import export_run
from lanewise.footage import Source
from lanewise.live.storage.files import PROPOSED_SCENE, Latest, LiveBox, write_latest
from lanewise.store import opened
from lanewise.store.verdicts import put_note
from patterns.edit import changed
from tests.web import small_road
from tests.web.small_road import LENGTH_S, WRONG_WAY_S, make_run, raise_alert, video_source

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "<img src=x onerror=alert(1)></script><b>bold</b>"
SHOWN_FRAME = """() => {
    const pen = new OffscreenCanvas(320, 180).getContext("2d");
    pen.drawImage(document.querySelector("video"), 0, 0, 320, 180);
    const bit = (place) => (pen.getImageData(16 + 32 * place, 16, 1, 1).data[1] > 128) << place;
    return [...Array(10).keys()].reduce((sum, place) => sum + bit(place), 0);
}"""
OFFENDER_PIXELS = """() => {
    const canvas = document.querySelector(".stage canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && red > 240 && data[at + 1] < 110).length;
}"""


def until(page, test):
    """Playwright's own wait needs `eval`, which the page's policy forbids."""
    for _ in range(1200):
        if test():
            return
        page.wait_for_timeout(50)
    pytest.fail("it never happened")


def shown_frame(page):
    return page.evaluate(SHOWN_FRAME) if page.locator("video").count() else -1


def stored(folder, query):
    with opened(folder) as store:
        return [tuple(row) for row in store.execute(query)]


def click_scene(page, x, y, click=True):
    box = page.locator(".stage canvas").bounding_box()
    (page.mouse.click if click else page.mouse.move)(
        box["x"] + x / 320 * box["width"], box["y"] + y / 180 * box["height"]
    )


def test_an_operator_filters_plays_and_judges(visit, run):
    page = visit(run)
    items = page.locator(".item")
    expect(items).to_have_count(3)
    expect(page.locator(".item img")).to_have_count(3)
    expect(page.locator(".sentence")).to_contain_text("Car 12 drove the wrong way in “slow”")
    until(page, lambda: shown_frame(page) > 0)
    first = shown_frame(page)
    until(page, lambda: shown_frame(page) > first + 3 or 0 < shown_frame(page) < first)
    assert abs(shown_frame(page) / 10 - WRONG_WAY_S) < 8
    until(page, lambda: page.evaluate(OFFENDER_PIXELS) > 100)
    page.keyboard.press("h")
    until(page, lambda: page.evaluate(OFFENDER_PIXELS) == 0)

    page.get_by_label("Kind").select_option("lane_change")
    expect(items).to_have_count(2)
    expect(page.locator(".odds polyline")).to_have_count(2)
    page.keyboard.press("n")
    page.keyboard.type("clear case")
    page.keyboard.press("Enter")
    page.keyboard.press("c")
    page.keyboard.press("c")
    expect(page.locator(".detail")).to_contain_text("All clear")
    page.keyboard.press("u")
    page.keyboard.press("d")
    verdicts = [("confirmed", "clear case"), ("dismissed", "")]
    until(page, lambda: stored(run, "SELECT verdict, note FROM verdicts ORDER BY start") == verdicts)

    page.reload()
    expect(page.locator(".list")).to_contain_text("All clear")
    page.get_by_role("button", name=re.compile("^Confirmed")).click()
    expect(items).to_have_text([re.compile("Confirmed.*clear case")])
    with page.expect_download() as download:
        page.keyboard.press("e")
    assert "clip.mp4" in zipfile.ZipFile(download.value.path()).namelist()
    page.keyboard.press("3")
    expect(page.get_by_role("row", name="Lane change")).to_contain_text("50%")


def test_a_run_of_events_is_judged_at_once_and_time_narrows_the_list(visit, run):
    page = visit(run, "#/events?order=oldest")
    expect(page.locator(".item[aria-selected=true]")).to_have_count(1)
    page.keyboard.press("Shift+J")
    page.get_by_role("button", name="Dismiss 2").click()
    until(page, lambda: stored(run, "SELECT COUNT(verdict) FROM verdicts") == [(2,)])
    page.get_by_role("button", name=re.compile("^All")).click()
    box = page.locator(".timeline").bounding_box()
    page.mouse.move(box["x"] + 0.4 * box["width"], box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.6 * box["width"], box["y"] + 10)
    page.mouse.up()
    expect(page.locator(".item")).to_have_text([re.compile("Wrong way")])


def test_flipping_a_lane_changes_the_events(visit, run):
    page = visit(run, "#/scene")
    page.locator(".entry .swatch", has_text="3").click()
    page.get_by_role("button", name="Flip").click()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("p.card")).to_contain_text("Wrong way: 1 → 4")
    page.get_by_role("link", name="See the 6 events").click()
    expect(page.locator(".item", has_text="Wrong way")).to_have_count(4)


def test_the_editor_drags_renames_draws_calibrates_and_accepts(visit, run):
    save_scene(changed(small_road.scene(), 1, name="proposed"), run / PROPOSED_SCENE)
    page = visit(run, "#/scene")
    page.get_by_role("button", name="Look at it").click()
    expect(page.get_by_label("Name of pattern 1")).to_have_value("proposed")
    page.get_by_label("Name of pattern 2").fill("bus lane")
    page.keyboard.press("Enter")
    click_scene(page, 130, 130)
    click_scene(page, 130, 130, click=False)
    page.mouse.down()
    click_scene(page, 130, 140, click=False)
    page.mouse.up()
    page.keyboard.press("z")
    for corner in (80, 40), (260, 40), (260, 100), (80, 100), (80, 40):
        click_scene(page, *corner)
    expect(page.get_by_label("Name of zone 1")).to_be_visible()
    page.keyboard.press("c")
    for number, (x, y) in enumerate([(20, 20), (300, 20), (300, 160), (20, 160)], 1):
        click_scene(page, x, y)
        page.get_by_label(f"Metres east of point {number}").fill(str(x / 5))
        page.get_by_label(f"Metres north of point {number}").fill(str(-y / 5))
    page.get_by_role("button", name="Save").click()
    expect(page.locator("p.card")).to_contain_text("Saved.")

    scene = load_scene(run / "scene.json")
    assert [pattern.name for pattern in scene.patterns] == ["proposed", "bus lane", "oncoming"]
    assert scene.pattern(3).line[:, 1] == pytest.approx(140, abs=1)
    assert not (run / PROPOSED_SCENE).exists()
    changes = stored(run, "SELECT severity, speed_kmh FROM events WHERE kind = 'lane_change'")
    assert changes == [("violation", pytest.approx(58, abs=3))] * 2


def test_a_live_alert_appears_and_sounds_until_acknowledged(visit, live):
    jpeg = cv2.imencode(".jpg", np.zeros((180, 320, 3), np.uint8))[1].tobytes()
    write_latest(
        live, jpeg, Latest(1, 1, (320, 180), (0, 0), [LiveBox(1, "car", (9, 9, 30, 20), "wrong_way")])
    )
    page = visit(live)
    expect(page.locator(".tile")).to_contain_text("Watching")
    until(page, lambda: page.evaluate(OFFENDER_PIXELS) > 50)
    page.evaluate("""() => {
        const start = OscillatorNode.prototype.start;
        window.tones = 0;
        OscillatorNode.prototype.start = function (at) { window.tones += 1; start.call(this, at); };
    }""")
    page.locator("h1").click()
    raise_alert(live)
    expect(page.locator("#alarm")).to_contain_text("Wrong way · road · 4 May 07:30:20")
    expect(page.locator("aside .item")).to_have_count(1)
    until(page, lambda: page.evaluate("tones") > 3)
    page.keyboard.press("a")
    expect(page.locator("#alarm")).to_be_hidden()
    tones = page.evaluate("tones")

    page.get_by_role("button", name="Suppress").click()
    page.get_by_label("Reason").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator(".tile")).to_contain_text(MARKUP)
    page.get_by_role("button", name="End now").click()
    expect(page.locator(".held", has_text="ended by")).to_contain_text("Over")
    page.keyboard.press("1")
    expect(page.locator(".detail")).to_contain_text("keeps video only around violations")
    raise_alert(live, 11, 30)
    expect(page.locator(".list .item")).to_have_count(2)
    until(page, lambda: page.evaluate("tones") > tones)


def test_the_whole_video_runs_across_files_and_formats(visit, tmp_path, mp4, avi):
    missing = Source(0, LENGTH_S, tmp_path / "gone.mp4", True)
    sources = [video_source(mp4), video_source(avi).later(LENGTH_S), missing.later(2 * LENGTH_S)]
    page = visit(make_run(tmp_path / "run", sources), "#/video?time=12.35")
    until(page, lambda: shown_frame(page) == 123)
    position = page.get_by_label("Position")
    position.fill("65.55")
    until(page, lambda: shown_frame(page) == 255)
    position.fill("39.7")
    until(page, lambda: shown_frame(page) in (396, 397))
    page.keyboard.press(" ")
    until(page, lambda: 22 < shown_frame(page) < 390)
    position.fill("90")
    expect(page.locator(".says")).to_contain_text("gone.mp4 is not in the run folder")


def test_markup_stays_text_everywhere(visit, tmp_path):
    run = make_run(tmp_path / "run", [Source(0, LENGTH_S)], names=(MARKUP, "other"))
    (path,) = run.glob("img*/scene.json")
    save_scene(changed(load_scene(path), 2, name=MARKUP), path)
    with opened(run) as store:
        for (event_id,) in store.execute("SELECT event_id FROM events").fetchall():
            put_note(store, event_id, MARKUP)
    export_run(run)
    page = visit(run)
    for key, selector in ("1", ".events"), ("2", ".whole"), ("3", ".charts"), ("4", ".editor"):
        page.keyboard.press(key)
        expect(page.locator(selector)).to_contain_text(MARKUP)
        assert not page.locator("img[src=x], b:text-is('bold')").count()
    report = visit(run / "report.html")
    expect(report.locator(".note").first).to_have_text(MARKUP)
    expect(report.get_by_role("heading", name=MARKUP)).to_be_visible()
    assert not report.locator("img[src=x], script").count()


def test_a_phone_shows_the_list_or_the_event_and_never_scrolls_sideways(visit, run):
    page = visit(run, size=(360, 740))
    page.locator(".item").first.click()
    expect(page.locator(".list")).to_be_hidden()
    page.get_by_role("button", name="Dismiss").click()
    expect(page.locator(".detail h2")).to_have_text("Lane change")
    page.get_by_label("Back to the list").click()
    expect(page.locator(".item").first).to_contain_text("Dismissed")
    for name, selector in ("Video", ".whole"), ("Counts", ".charts"), ("Scene", ".editor"):
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.locator(selector)).to_be_visible()
        assert page.locator("main").evaluate("main => main.scrollWidth") <= 360


def test_a_verdict_that_fails_is_taken_back_and_says_so(visit, run):
    page = visit(run)
    expect(page.locator(".item[aria-selected=true]")).to_have_count(1)
    page.route(
        "**/api/verdicts", lambda route: route.fulfill(status=503, json={"detail": "the disk is full"})
    )
    page.keyboard.press("c")
    expect(page.locator("#toast")).to_have_text("The verdict was not saved. The disk is full.")
    expect(page.locator(".item.judged")).to_have_count(0)
    assert ["503" in error for error in visit.errors] == [True]
    visit.errors.clear()


def test_the_openapi_page_lists_every_route(visit, run):
    page = visit(run, "docs")
    paths = json.loads(page.request.get(page.url.replace("docs", "openapi.json")).body())["paths"]
    expect(page.locator("summary code")).to_have_count(sum(map(len, paths.values())))
