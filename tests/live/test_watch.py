"""The command, against real servers. One site goes through every fault in turn, as a real one would."""

import base64
import hmac
import resource
import signal
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import quote

import av
import polars as pl
import pytest

import lanewise
from testbed.camera_footage import ffmpeg
from testbed.faulty_watch import set_off
from testbed.packet_damage import corrupted
from testbed.servers import LOOPBACK, ROOT, Broker, MediaServer, Receiver, Relay, Subscriber, wait_for
from testbed.watcher import Watcher, write_config

PASSWORD, WRONG_PASSWORD, SECRET = "s3cret@pass!", "mistyped-0ne", "signing-s3cret"


@pytest.fixture(scope="module")
def site(with_servers, offence, scene, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("site")
    # Five seconds in a loop, with a wrong-way driver in each.
    ffmpeg("-ss", 1.9, "-i", offence, "-t", 4.5, "-c:v", "libx264", "-bf", 0, "-g", 4, scratch / "loop.mp4")
    with ExitStack() as stack:
        enter = stack.enter_context
        server, broker, receiver = (
            enter(MediaServer(scratch, PASSWORD)),
            enter(Broker(scratch)),
            enter(Receiver()),
        )
        camera, relay = enter(server.camera("road", scratch / "loop.mp4")), enter(Relay(server.port))
        config = write_config(
            scratch / "cameras.toml",
            model="builtin",
            cameras=[
                {"name": "steady", "url": server.url("road", password="${CAMERA_PASSWORD}"), "scene": scene},
                {"name": "troubled", "url": server.url("road", relay.port)},
                {"name": "locked", "url": server.url("road", password=WRONG_PASSWORD)},
            ],
            webhooks=[{"url": receiver.url, "secret": "${WEBHOOK_SECRET}", "severity": "critical"}],
            mqtt=[{"url": f"mqtt://{LOOPBACK}:{broker.port}"}],
        )
        subscriber = enter(Subscriber(broker.port))
        watcher = enter(
            Watcher(
                scratch / "run", config, CAMERA_PASSWORD=PASSWORD, WEBHOOK_SECRET=SECRET, FAULTS=str(scratch)
            )
        )
        yield SimpleNamespace(**locals())


def wrong_ways(site):
    return [row[0] for row in site.watcher.query("SELECT event_id FROM events WHERE kind = 'wrong_way'")]


def ids(received):
    return {each.fields["event_id"] for each in received}


def problems(site):
    return " ".join(site.watcher.health("steady")["degraded"])


def test_an_alert_reaches_the_webhook_and_the_broker_and_gets_a_clip(site):
    request = wait_for(lambda: site.receiver.received, "the webhook")[0]
    alert, headers = request.fields, request.headers
    assert (alert["camera"], alert["kind"], alert["severity"]) == ("steady", "wrong_way", "critical")
    signed = f"{alert['event_id']}.{headers['webhook-timestamp']}.".encode() + request.body
    digest = base64.b64encode(hmac.digest(SECRET.encode(), signed, "sha256")).decode()
    assert (headers["webhook-id"], headers["webhook-signature"]) == (alert["event_id"], f"v1,{digest}")
    assert base64.b64decode(alert["snapshot_jpeg"]) == (site.watcher.folder / alert["snapshot"]).read_bytes()
    wait_for(lambda: alert["event_id"] in ids(site.subscriber.on("lanewise/events/steady/wrong_way")), "MQTT")
    assert site.subscriber.on("lanewise/availability")[-1].body == b"online"

    query = "SELECT clip, clip_start_s, clip_end_s FROM media WHERE event_id = ? AND clip NOT NULL"
    ((clip, start_s, end_s),) = wait_for(lambda: site.watcher.query(query, alert["event_id"]), "the clip")
    assert start_s <= alert["start"] + 1 and alert["raised"] < end_s
    with av.open(site.watcher.folder / clip) as container:
        assert container.streams.video[0].codec_context.name == "h264"
        assert [frame.time for frame in container.decode()][-1] == pytest.approx(end_s - start_s, abs=0.01)


def test_a_wrong_password_is_reported_and_touches_no_other_camera(site):
    wait_for(lambda: "password" in site.watcher.health("locked")["detail"])
    site.watcher.wait_until("steady", "watching")
    assert "vehicles seen" in site.watcher.wait_until("troubled", "learning")["detail"]
    assert site.watcher.get("/health").json()["status"] == "degraded"
    assert site.watcher.metrics()["lanewise_camera_state", "locked", "offline"] == 1


def test_no_other_run_can_write_to_the_folder(site, offence):
    with pytest.raises(lanewise.InputError, match="another run is writing"):
        lanewise.analyze(offence, site.watcher.folder, model="builtin", overwrite=True)
    with pytest.raises(RuntimeError, match="another run is writing"), Watcher(site.watcher.folder, offence):
        pass


def test_a_stalled_socket_is_an_outage_and_corrupt_packets_are_survived(site):
    site.watcher.wait_until("troubled", "learning")
    site.relay.stalled = True
    site.watcher.wait_until("troubled", "offline")
    site.relay.stalled, site.relay.damage = False, corrupted(0.1)
    before = site.watcher.metrics()["lanewise_frames_total", "troubled"]
    wait_for(lambda: site.watcher.metrics()["lanewise_frames_total", "troubled"] > before + 10)
    wait_for(lambda: "damaged" in " ".join(site.watcher.health("troubled")["degraded"]))
    site.relay.damage = None
    site.watcher.wait_until("troubled", "learning")
    wait_for(lambda: len(site.watcher.query("SELECT * FROM sources WHERE camera = 'troubled'")) > 1)


def test_a_failed_rule_is_restarted_and_a_blocked_camera_is_reported_and_restarted(site):
    def blocked():
        return site.watcher.query(
            "SELECT 1 FROM health_log WHERE camera = 'troubled' AND detail GLOB '*blocked*'"
        )

    set_off(site.scratch, "inference", "troubled", 1000)
    set_off(site.scratch, "fail", "steady")
    wait_for(lambda: "wrong_way failed and was restarted" in problems(site))
    before = set(wrong_ways(site))
    wait_for(lambda: set(wrong_ways(site)) - before, "an event of the restarted rule")
    wait_for(lambda: site.subscriber.on("lanewise/health/troubled")[-1].fields["state"] == "offline")
    wait_for(blocked)
    assert "restarted" in " ".join(site.watcher.wait_until("troubled", "learning")["degraded"])
    assert site.watcher.query(
        "SELECT 1 FROM health_log WHERE camera = 'troubled' AND detail GLOB '*8 s old*'"
    )


def test_watching_resumes_after_the_server_is_killed_and_restarted(site):
    site.server.kill()
    site.camera.kill()
    site.watcher.wait_until("steady", "offline")
    wait_for(lambda: site.watcher.get("/health").status_code == 503)
    wait_for(lambda: site.subscriber.on("lanewise/health/steady")[-1].fields["state"] == "offline")
    site.server.start()
    site.camera.start()
    site.watcher.wait_until("steady", "watching")


def test_alerts_go_out_while_the_disk_is_full_and_are_stored_once_it_is_not(site):
    pid = site.watcher.process.pid
    limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        wait_for(lambda: "store cannot be written" in problems(site))
        stored = set(wrong_ways(site))
        unstored = wait_for(lambda: ids(site.receiver.received) - stored, "an alert")
        assert site.receiver.received[-1].fields["snapshot_jpeg"]
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)
    wait_for(lambda: unstored <= set(wrong_ways(site)))
    wait_for(lambda: "store" not in problems(site))


def test_alerts_outlast_a_failing_receiver_a_dead_broker_and_kill_9(site):
    site.receiver.status = 500
    site.subscriber.kill()
    site.broker.kill()
    wait_for(lambda: "answers 500" in problems(site) and "broker" in problems(site))
    both = "SELECT event_id FROM outbox GROUP BY event_id HAVING COUNT(*) = 2"
    waiting = {row[0] for row in wait_for(lambda: site.watcher.query(both))}
    committed = wrong_ways(site)
    site.watcher.kill()
    assert site.watcher.query("PRAGMA integrity_check") == [("ok",)]

    site.receiver.status = 200
    site.broker.start()
    site.subscriber.start()
    site.watcher.start()
    wait_for(lambda: set(committed) <= ids(site.receiver.received), "every alert at the webhook")
    wait_for(
        lambda: waiting <= ids(site.subscriber.on("lanewise/events")), "the waiting alerts at the broker"
    )
    site.watcher.wait_until("steady", "watching")
    assert wrong_ways(site)[: len(committed)] == committed
    assert not site.watcher.query(
        "SELECT 1 FROM events GROUP BY camera, kind, track_id, start HAVING COUNT(*) > 1"
    )


def test_it_stops_cleanly_and_no_password_is_anywhere(site):
    paths = site.watcher.get("/openapi.json").json()["paths"]
    pages = [
        "/",
        *(path for path in paths if "{" not in path and "get" in paths[path] and "stream" not in path),
    ]
    assert {"/health", "/metrics"} < set(pages)
    texts = [site.watcher.get(page).content for page in pages]
    (site.watcher.folder / "steady" / "scene.json").write_text("{")
    assert site.watcher.stop(signal.SIGTERM) == 0
    assert "steady" in pl.read_csv(site.watcher.folder / "turning.csv")["camera"], (
        "its last good scene is used"
    )
    wait_for(lambda: site.subscriber.on("lanewise/availability")[-1].body == b"offline")
    exported = pl.read_csv(site.watcher.folder / "events.csv").filter(kind="wrong_way")["event_id"]
    assert sorted(exported) == sorted(wrong_ways(site))
    assert set(site.watcher.query("SELECT state FROM health")) == {("stopped",)}

    texts += [
        path.read_bytes() for path in (site.watcher.log, *site.watcher.folder.rglob("*.*")) if path.is_file()
    ]
    texts += [each.body for each in site.receiver.received + site.subscriber.received]
    for secret in PASSWORD, quote(PASSWORD, safe=""), WRONG_PASSWORD, SECRET:
        assert not any(secret.encode() in text for text in texts)
    assert b"Traceback" not in site.watcher.log.read_bytes()


def test_a_file_is_replayed_to_its_end_and_its_clip_is_made_playable(offence, scene, tmp_path):
    ffmpeg("-ss", 1.9, "-i", offence, "-t", 5, "-c:v", "mjpeg", "-q:v", 3, tmp_path / "old camera.avi")
    command = [sys.executable, "-m", "lanewise", "watch", tmp_path / "old camera.avi", "-o", tmp_path / "run"]
    subprocess.run([*command, "--scene", scene, "--model", "builtin", "--port", "0"], check=True, cwd=ROOT)
    events = pl.read_csv(tmp_path / "run" / "events.csv").filter(kind="wrong_way")
    assert events["camera"].to_list() == ["old camera"]
    with av.open(next((tmp_path / "run").rglob(f"{events['event_id'][0]}.mp4"))) as container:
        assert container.streams.video[0].codec_context.name == "h264"
        assert len(list(container.decode())) > 30


def test_ctrl_c_stops_it_before_any_picture_has_come(tmp_path):
    with Receiver() as nothing, Watcher(tmp_path / "run", nothing.url, "--model", "builtin") as watcher:
        watcher.wait_until(LOOPBACK, "offline")
        assert watcher.stop(signal.SIGINT) == 0
    assert pl.read_csv(tmp_path / "run" / "counts.csv").is_empty()
