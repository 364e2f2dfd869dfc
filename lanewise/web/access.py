"""Who may ask: the Host, Origin and token checks, and the headers that confine the page."""

import hashlib
import ipaddress
import secrets
import socket
from collections.abc import Sequence
from pathlib import Path
from string import Template
from urllib.parse import parse_qs, urlsplit

from starlette.datastructures import URL, MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tracepoints.errors import InputError

#: Too many to guess over a network.
SHORTEST_TOKEN = 12
#: Room for the largest scene.
LARGEST_BODY_BYTES = 50_000_000
#: Room for any token in the sign-in form, which is read before the sender is known.
LARGEST_FORM_BYTES = 10_000
SIGN_IN = Path(__file__).with_name("sign_in.html")
#: A control-room screen stays signed in for a month.
COOKIE_S = 30 * 86400
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; media-src 'self' blob:; "
    "style-src-attr 'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


def check_binding(host: str, token: str | None) -> None:
    if token is None and not is_loopback(host):
        raise InputError(
            f"{host} can be reached from other machines, so it needs a token: set LANEWISE_TOKEN"
        )
    if token is not None and len(token) < SHORTEST_TOKEN:
        raise InputError(f"the token must have at least {SHORTEST_TOKEN} characters")


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


class Access:
    """ASGI middleware. `names` are what the server is called, besides its addresses and the machine's name."""

    def __init__(self, app: ASGIApp, token: str | None, names: Sequence[str]) -> None:
        self._app, self._digest = app, token and _digest(token)
        self._names = {name.lower() for name in (*names, *[socket.gethostname()] * bool(token))}
        # Cookies ignore ports, so two servers on one machine need two names.
        self._cookie = f"lanewise-{_digest(self._digest or '')[:8]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_confined(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        answer = await self._answer(Request(scope, receive)) if scope["type"] == "http" else None
        await (answer or self._app)(scope, receive, send_confined)

    async def _answer(self, request: Request) -> Response | None:
        """What to say in the application's place, if anything."""
        headers, host = request.headers, request.headers.get("host", "")
        bearer = self._is_token(headers.get("authorization", "").removeprefix("Bearer "))
        if not (bearer or self._is_our_name(host)):
            return PlainTextResponse("This server does not answer to that name; see --allow-host.", 400)
        if "origin" in headers and headers["origin"].partition("://")[2].lower() != host.lower():
            return PlainTextResponse("Requests from other sites are refused.", 403)
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > LARGEST_BODY_BYTES:
            return PlainTextResponse(f"A body must state its length, of {LARGEST_BODY_BYTES} at most.", 413)
        if not self._digest or bearer:
            return None
        offered = await _offered_tokens(request)
        if any(map(self._is_token, offered)):
            onward = RedirectResponse(_without_token(request.url), 303)
            secure = request.scope["scheme"] == "https"
            onward.set_cookie(self._cookie, self._digest, COOKIE_S, secure=secure, httponly=True)
            return onward
        if secrets.compare_digest(request.cookies.get(self._cookie, "").encode(), self._digest.encode()):
            return None
        challenge = {"WWW-Authenticate": "Bearer"}
        if "text/html" not in headers.get("accept", ""):
            return PlainTextResponse(
                "This server needs its token. Reload the page to sign in.", 401, challenge
            )
        form = Template(SIGN_IN.read_text("utf-8")).substitute(hidden="" if offered else "hidden")
        return HTMLResponse(form, 401, challenge)

    def _is_token(self, text: str) -> bool:
        return secrets.compare_digest(_digest(text), self._digest or "")

    def _is_our_name(self, host: str) -> bool:
        """A hostile site can point its own name at this machine, but it cannot be an address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        return is_loopback(name) or name in self._names or bool(self._digest and _address(name))


async def _offered_tokens(request: Request) -> list[str]:
    """From the address and from the sign-in form. A + that was typed into an address reads as a space."""
    queries = [request.url.query, request.url.query.replace("+", "%2B")]
    is_form = request.headers.get("content-type") == "application/x-www-form-urlencoded"
    is_page = "/api/" not in request.url.path
    if is_form and is_page and int(request.headers.get("content-length", 0)) <= LARGEST_FORM_BYTES:
        queries.append((await request.body()).decode(errors="replace"))
    return [token for query in queries for token in parse_qs(query).get("token", [])]


def _without_token(url: URL) -> str:
    """Relative, so that it also holds behind a proxy."""
    query = url.remove_query_params("token").query
    return f"./{url.path.rpartition('/')[2]}{'?' * bool(query)}{query}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
