"""Alerts as signed HTTP requests."""

import time

import httpx

from lanewise.live.alerts.delivery_queue import RefusedError, UnreachableError
from lanewise.live.config.settings import WebhookSettings
from lanewise.live.config.webhook_signature import signature, signing_key
from lanewise.store.outbox import Message

#: Later alerts wait behind a receiver that hangs, so it does not get long.
TIMEOUT_S = 5.0


class Webhook:
    def __init__(self, settings: WebhookSettings) -> None:
        self._url = settings.url
        self._key = signing_key(settings.secret.get_secret_value()) if settings.secret else None
        self._client = httpx.Client(timeout=TIMEOUT_S)

    def send(self, message: Message, body: bytes) -> None:
        now, event_id = int(time.time()), message["event_id"]
        headers = {"content-type": "application/json", "webhook-id": event_id, "webhook-timestamp": str(now)}
        if self._key:
            headers["webhook-signature"] = signature(self._key, event_id, now, body)
        try:
            # Streamed, so that an answer of any length is left unread.
            with self._client.stream(
                "POST", self._url.get_secret_value(), content=body, headers=headers
            ) as answer:
                if not answer.is_success:
                    raise RefusedError(f"the receiver answers {answer.status_code}")
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise UnreachableError(f"the receiver cannot be reached ({error})") from None
        except httpx.HTTPError as error:
            raise RefusedError(f"the receiver gives no answer ({type(error).__name__})") from None

    def close(self) -> None:
        self._client.close()
