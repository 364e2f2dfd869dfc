"""Signatures as the Standard Webhooks specification has them, so that its libraries can verify ours."""

import base64
import hmac

PREFIX = "whsec_"


def signing_key(secret: str) -> bytes:
    """The specification's form is whsec_ and then base64. Any other text is the key itself."""
    if not secret.startswith(PREFIX):
        return secret.encode()
    try:
        return base64.b64decode(secret.removeprefix(PREFIX) + "==")
    except ValueError:
        raise ValueError(f"what follows {PREFIX} is not base64") from None


def signature(key: bytes, message_id: str, sent_unix: int, body: bytes) -> str:
    digest = hmac.digest(key, f"{message_id}.{sent_unix}.".encode() + body, "sha256")
    return "v1," + base64.b64encode(digest).decode()
