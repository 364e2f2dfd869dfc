import socket
import time

from lanewise.live.alerts.mqtt import Mqtt
from lanewise.live.config.settings import MqttSettings
from lanewise.live.storage.writer import Writer
from lanewise.store import opened
from lanewise.store.cameras import Camera, cameras, put_camera
from lanewise.store.health import Health
from testbed.servers import LOOPBACK, Broker, Subscriber, wait_for


def test_the_will_of_a_dead_connection_does_not_outlast_a_reconnection(with_broker, tmp_path):
    def availability():
        return [each.body for each in subscriber.on("lanewise/availability")]

    with Broker(tmp_path) as broker, Subscriber(broker.port) as subscriber:
        sender = Mqtt(MqttSettings(url=f"mqtt://{LOOPBACK}:{broker.port}"))
        wait_for(availability)
        with sender._client.socket().dup() as dead:  # the broker still sees it open
            dead.shutdown(socket.SHUT_RD)
            wait_for(lambda: availability().count(b"online") == 2)
        time.sleep(0.2)
        wait_for(lambda: sender.show(Health("road", "watching")) or subscriber.on("lanewise/health"))
        assert availability()[-1] == b"online"
        sender.close()


def test_a_faulty_statement_holds_up_no_other_write(tmp_path):
    with opened(tmp_path, create=True) as store:
        writer = Writer(tmp_path)
        writer.submit(lambda store: store.execute("DELETE FROM cameras NONSENSE"))
        writer.submit(lambda store: put_camera(store, Camera("road")))
        assert writer.close() == 0
        assert cameras(store) == [Camera("road")]
