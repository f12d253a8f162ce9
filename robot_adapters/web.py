"""The local web server behind the android, the console and studies.

Other sites open in the same browser can reach loopback too, so every request must name this machine as its Host and,
if it has an Origin, come from our own page. On any other address a token stands in for the Host check.
"""

import asyncio
import errno
import json
import secrets
import socket
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from aiohttp import WSCloseCode, WSMsgType, web

from aizuchi.robot_adapters.interface import RobotError

LOOPBACK = ("127.0.0.1", "localhost", "::1")
EVERY_ADDRESS = ("0.0.0.0", "::")
MAX_MESSAGE_BYTES = 64 * 1024
MAX_MESSAGES_PER_S = 100
MAX_BACKLOG = 500
MAX_PAGES = 32
MIN_TOKEN_LENGTH = 8
SHARED_FILES = Path(__file__).parent / "page"
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}

Message = Mapping[str, Any]


class ServeError(RobotError):
    """The server cannot start. The message is one line with the cause and the fix."""


class Page:
    """One open browser tab. Sending never waits: a tab that falls behind is cut off, and reconnects by itself."""

    def __init__(self, cut_off: Callable[[], None]) -> None:
        self._cut_off = cut_off
        self._backlog: asyncio.Queue[str] = asyncio.Queue(MAX_BACKLOG)
        self._allowance = float(MAX_MESSAGES_PER_S)
        self._last_heard = time.monotonic()

    def send(self, message: Message) -> None:
        try:
            self._backlog.put_nowait(json.dumps(message))
        except asyncio.QueueFull:
            self._cut_off()

    async def write_to(self, connection: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while True:
                await connection.send_str(await self._backlog.get())

    def within_rate(self) -> bool:
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._last_heard) * MAX_MESSAGES_PER_S, MAX_MESSAGES_PER_S) - 1
        self._last_heard = now
        return self._allowance >= 0


@dataclass
class WebServer:
    """Serves `folder` at /, the files that all pages share at /shared/, and a WebSocket at /socket."""

    folder: Path
    host: str = LOOPBACK[0]
    port: int = 0
    """A free port is taken if this one is busy."""
    token: str | None = None
    """Made up when it is needed and not given."""
    on_open: Callable[[Page], None] = lambda page: None
    on_message: Callable[[Page, Message], None] = lambda page, message: None
    on_bytes: Callable[[Page, bytes], None] = lambda page, data: None
    on_close: Callable[[Page], None] = lambda page: None
    routes: Iterable[web.AbstractRouteDef] = ()
    pages: dict[Page, web.Request] = field(default_factory=dict, init=False)
    _runner: web.AppRunner | None = field(default=None, init=False)

    @property
    def url(self) -> str:
        host = socket.gethostname() if self.host in EVERY_ADDRESS else self.host
        query = f"?token={quote(self.token, safe='')}" if self.token else ""
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/{query}"

    async def start(self) -> None:
        if not self.token and self.host not in LOOPBACK:
            self.token = secrets.token_urlsafe(16)
        if self.token and len(self.token) < MIN_TOKEN_LENGTH:
            raise ServeError(f"The token is too easy to guess. Give one of {MIN_TOKEN_LENGTH} characters or more.")
        listener = _listen(self.host, self.port)
        self.port = listener.getsockname()[1]
        app = web.Application(middlewares=[self._guard], client_max_size=MAX_MESSAGE_BYTES)
        app.on_response_prepare.append(_add_headers)
        app.add_routes([web.get("/", self._index), web.get("/socket", self._socket), *self.routes])
        app.add_routes([web.static("/shared", SHARED_FILES), web.static("/", self.folder)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await self._runner.setup()
        await web.SockSite(self._runner, listener).start()

    async def close(self) -> None:
        for request in list(self.pages.values()):
            _abort(request)
        if runner := self._runner:
            self._runner = None
            await runner.cleanup()

    def broadcast(self, message: Message) -> None:
        for page in self.pages:
            page.send(message)

    @web.middleware
    async def _guard(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        if request.headers.get("Origin") not in (None, f"http://{request.host}", f"https://{request.host}"):
            raise web.HTTPForbidden(text="Pages of other sites may not use this server.")
        if self.token:
            given = request.query.get("token") or request.cookies.get(self._cookie, "")
            if not secrets.compare_digest(given.encode(errors="replace"), self.token.encode()):
                raise web.HTTPForbidden(text="Open the whole address that aizuchi printed, with its token.")
        elif _host_name(request) not in LOOPBACK:
            raise web.HTTPForbidden(text=f"Open this page as {self.url}")
        return await handler(request)

    @property
    def _cookie(self) -> str:
        # Browsers share cookies between the ports of one host.
        return f"aizuchi-{self.port}"

    async def _index(self, request: web.Request) -> web.StreamResponse:
        response = web.FileResponse(self.folder / "index.html")
        if self.token:
            response.set_cookie(self._cookie, self.token, httponly=True, samesite="Strict")
        return response

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if len(self.pages) >= MAX_PAGES:
            raise web.HTTPServiceUnavailable(text=f"{MAX_PAGES} pages are open already. Close one.")
        connection = web.WebSocketResponse(max_msg_size=MAX_MESSAGE_BYTES, compress=False, heartbeat=20, timeout=1)
        await connection.prepare(request)
        page = Page(lambda: _abort(request))
        self.pages[page] = request
        writer = asyncio.create_task(page.write_to(connection))
        try:
            self.on_open(page)
            await self._read(page, connection)
        finally:
            del self.pages[page]
            writer.cancel()
            self.on_close(page)
        return connection

    async def _read(self, page: Page, connection: web.WebSocketResponse) -> None:
        async for frame in connection:
            if not page.within_rate():
                await connection.close(code=WSCloseCode.POLICY_VIOLATION, message=b"Too many messages a second.")
            elif frame.type == WSMsgType.BINARY:
                self.on_bytes(page, frame.data)
            elif frame.type == WSMsgType.TEXT and (message := parse_object(frame.data)) is not None:
                self.on_message(page, message)
            else:
                await connection.close(code=WSCloseCode.UNSUPPORTED_DATA, message=b"Send one JSON object.")


def parse_object(text: str | bytes) -> Message | None:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return message if isinstance(message, dict) else None


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as error:
        if port and getattr(error, "errno", None) == errno.EADDRINUSE:
            return _listen(host, 0)
        raise ServeError(
            f"Cannot serve pages at {host}, port {port}: {error}. Give an address of this machine and a port from 1024."
        ) from error


def _host_name(request: web.Request) -> str | None:
    try:
        return request.url.host
    except ValueError:
        return None


def _abort(request: web.Request) -> None:
    if request.transport:
        request.transport.abort()


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    # Windows' registry can give .js another type, and browsers then refuse it as a module.
    if request.path.endswith(".js") and response.status == 200:
        response.headers["Content-Type"] = "text/javascript"
