"""Alerts, availability and camera health over MQTT."""

import json
import re
import secrets
import threading
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from lanewise.live.alerts.delivery_queue import UnreachableError
from lanewise.live.config.settings import MqttSettings
from lanewise.store.health import Health
from lanewise.store.outbox import Message

#: A broker publishes the last will after one and a half times this much silence.
KEEPALIVE_S = 10
#: How long the broker has to acknowledge a message, and the longest wait between tries to connect.
TIMEOUT_S, LONGEST_RECONNECT_S = 5.0, 2


class Mqtt:
    def __init__(self, settings: MqttSettings) -> None:
        url, self._topic = urlsplit(settings.url.get_secret_value()), settings.topic.rstrip("/")
        self.problem: str | None = None
        """Why there is no connection."""
        self._connected = threading.Event()
        self._shown: dict[str, str] = {}
        # With no id, a dead connection outlives its successor's start, and its will then says "offline" for good.
        client = self._client = Client(CallbackAPIVersion.VERSION2, f"lanewise{secrets.token_hex(7)}")
        if user := settings.username or unquote(url.username or ""):
            password = (
                settings.password.get_secret_value() if settings.password else unquote(url.password or "")
            )
            client.username_pw_set(user, password or None)
        if url.scheme == "mqtts":
            client.tls_set()
        client.will_set(f"{self._topic}/availability", "offline", qos=1, retain=True)
        client.on_connect, client.on_connect_fail, client.on_disconnect = (
            self._on_connect,
            self._lost,
            self._lost,
        )
        client.reconnect_delay_set(1, LONGEST_RECONNECT_S)
        client.connect_timeout = TIMEOUT_S / 2
        client.connect_async(
            str(url.hostname), url.port or (8883 if url.scheme == "mqtts" else 1883), KEEPALIVE_S
        )
        client.loop_start()

    def send(self, message: Message, body: bytes) -> None:
        if not self._connected.wait(1):
            raise UnreachableError(self.problem or "the broker cannot be reached")
        sent = self._client.publish(
            f"{self._topic}/events/{_level(message['camera'])}/{message['kind']}", body, 1
        )
        with suppress(RuntimeError, ValueError):
            sent.wait_for_publish(TIMEOUT_S)
            if sent.is_published():
                return
        raise UnreachableError("the broker does not acknowledge")

    def show(self, health: Health) -> None:
        """Publish a camera's state if it has changed."""
        topic = f"{self._topic}/health/{_level(health.camera)}"
        payload = json.dumps({"camera": health.camera, "state": health.state, "degraded": health.degraded})
        if self._connected.is_set() and self._shown.get(topic) != payload:
            self._shown[topic] = payload
            self._client.publish(topic, payload, 1, retain=True)

    def close(self) -> None:
        if self._connected.is_set():  # a broker drops the will of a client that says goodbye
            with suppress(RuntimeError, ValueError):
                self._client.publish(
                    f"{self._topic}/availability", "offline", 1, retain=True
                ).wait_for_publish(1)
        self._client.disconnect()
        self._client.loop_stop()

    def _on_connect(self, client: Client, userdata: Any, flags: Any, reason: Any, properties: Any) -> None:
        self.problem = f"the broker refuses the connection ({reason})" if reason.is_failure else None
        if not self.problem:
            client.publish(f"{self._topic}/availability", "online", 1, retain=True)
            # Health waits for the next `show`: paho now resends older messages, which would be retained instead.
            self._shown = {}
            self._connected.set()

    def _lost(self, *_: Any) -> None:
        self._connected.clear()
        self.problem = self.problem or "the broker cannot be reached"


def _level(name: str) -> str:
    """A name as one level of a topic."""
    return re.sub(r"[^\w.-]", "_", name)
