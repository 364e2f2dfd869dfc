"""Who is answered, and that nothing outside the run folder is."""

import json
import signal
import subprocess
import sys

import httpx
import pytest

from lanewise import InputError
from lanewise.store import opened
from lanewise.store.media import Media, put_media
from lanewise.web.access import check_binding
from lanewise.web.server import serve_in_background
from tests.web.small_road import WRONG_WAY_S, raise_alert

TOKEN = "a-long-enough-token"
AT = {"camera": "road", "time_s": WRONG_WAY_S}


def test_only_loopback_goes_without_a_token():
    for host in "127.0.0.1", "::1", "localhost":
        check_binding(host, None)
    for host in "0.0.0.0", "::", "192.0.2.1", "control-room", "":
        with pytest.raises(InputError, match="needs a token"):
            check_binding(host, None)
    with pytest.raises(InputError, match="at least 12"):
        check_binding("0.0.0.0", "short")


def test_other_hosts_and_origins_are_refused(serve, run):
    api = serve(run, names=["Traffic.example"])
    for host, status in (
        ("evil.example", 400),
        ("127.0.0.1.evil.example", 400),
        ("[", 400),
        ("traffic.example", 200),
    ):
        assert api.get("api/run", headers={"Host": host}).status_code == status
    body = {"event_ids": [api.get("api/events").json()["events"][0]["event_id"]], "verdict": "dismissed"}
    for origin in "http://evil.example", "null", "http://127.0.0.1:1":
        assert api.post("api/verdicts", json=body, headers={"Origin": origin}).status_code == 403
    assert not api.get("api/events?verdict=dismissed").json()["events"]
    assert api.post("api/verdicts", json=body, headers={"Origin": str(api.base_url).rstrip("/")}).is_success
    assert "default-src 'self'" in api.get("").headers["Content-Security-Policy"]


def test_a_token_guards_every_route_and_leaves_the_address(serve, run):
    api = serve(run, token=TOKEN)
    for path in "", "api/run", "docs", "openapi.json", "static/x/js/main.js", "?token=wrong":
        assert api.get(path).status_code == 401
    assert api.get("api/run", headers={"Authorization": f"Bearer {TOKEN}"}).is_success
    signed_in = api.get("", params={"token": TOKEN})
    assert (signed_in.status_code, signed_in.headers["Location"]) == (303, "./")
    assert "HttpOnly" in signed_in.headers["Set-Cookie"]
    assert TOKEN not in signed_in.headers["Set-Cookie"]
    assert api.get("api/run").is_success


def test_no_address_names_a_file(api):
    for path in (
        "%2e%2e/app.py",
        "lanewise.sqlite",
        "api/exports/..%2flanewise.sqlite",
        "api/exports/scene.json",
    ):
        assert api.get(path).status_code in (404, 422)


def test_a_store_or_a_link_cannot_point_outside(api, run, tmp_path, avi):
    (kept,) = run.glob("clean-video/*/*")
    outside = tmp_path / "outside.mp4"
    kept.rename(outside)
    kept.symlink_to(outside)
    assert "leads out of the run folder" in api.get("api/piece", params=AT).json()["why_not"]
    with opened(run) as store:
        store.execute("UPDATE sources SET path = ?", (json.dumps(str(avi)),))
        store.execute("UPDATE cameras SET folder = '..'")
    (run / "scene.json").rename(tmp_path / "scene.json")
    for path in "video", "converted", "scene", "latest.jpg", "exports/counts.csv":
        assert api.get(f"api/{path}", params=AT).status_code == 422


def test_clips_outside_and_playlists_are_not_opened(serve, live, mp4):
    api, event_id = serve(live), raise_alert(live)
    (live / "link.mp4").symlink_to(mp4)
    (live / "list.mp4").write_text("ffconcat version 1.0\nfile link.mp4\n")
    for clip, cause in (
        (str(mp4), "leads out"),
        ("link.mp4", "leads out"),
        ("list.mp4", "cannot be read as video"),
    ):
        with opened(live) as store:
            put_media(store, Media(event_id, "road", WRONG_WAY_S, clip, clip, 0, 40))
        assert cause in api.get("api/converted", params=AT).json()["detail"]
        assert api.get(f"api/events/{event_id}/snapshot.jpg").is_success


def test_a_taken_port_or_a_folder_that_is_no_run_is_named(api, run, tmp_path):
    with pytest.raises(InputError, match="cannot listen"), serve_in_background(run, port=api.base_url.port):
        pass
    with pytest.raises(InputError, match="is no run folder"), serve_in_background(tmp_path):
        pass


def test_the_command_serves_and_exports_verdicts_when_it_stops(run):
    command = [sys.executable, "-m", "lanewise", "review", str(run), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            with httpx.Client(
                base_url=server.stdout.readline().split()[1], trust_env=False, timeout=120
            ) as api:
                event_id = api.get("api/events").json()["events"][0]["event_id"]
                api.post("api/verdicts", json={"event_ids": [event_id], "verdict": "confirmed"})
        finally:
            server.send_signal(signal.SIGTERM)
    assert server.returncode == 0
    assert ",confirmed," in (run / "events.csv").read_text()
