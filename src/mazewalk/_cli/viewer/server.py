"""Serves the viewer to this machine alone, for as long as a page is open.

There are two addresses, both behind the token: the page, and a WebSocket that carries all else. All work is done on the
main thread, so Ctrl-C stops even a long search.
"""

import asyncio
import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..._drawing.pages.assembly import assembled
from .files import File
from .session import Session

MOST_BYTES = 200_000_000  # of the files that are opened at once
_LONGEST_MESSAGE = MOST_BYTES * 4 // 3 + 100_000  # they come in base 64
_SECONDS_TO_RELOAD = 3
_LOOPBACK = "127.0.0.1"


class _Site:
    def __init__(self, file: File | None, flags: str) -> None:
        self.file, self.token = file, secrets.token_urlsafe(24)
        self.page = assembled("viewer", "app", "mazewalk", {"flags": flags, "mostBytes": MOST_BYTES}, is_served=True)
        self.pages: set[object] = set()
        self.is_over = asyncio.Event()
        self._countdown: asyncio.TimerHandle | None = None

    def count_down(self) -> None:
        """It starts again with each page that closes, and stops with each that opens."""
        if self._countdown:
            self._countdown.cancel()
        if not self.pages:
            self._countdown = asyncio.get_running_loop().call_later(_SECONDS_TO_RELOAD, self.is_over.set)


class _Guarded(RequestHandler):
    def initialize(self, site: _Site) -> None:
        self.site = site

    def prepare(self) -> None:
        # The port is not checked, so that ssh can forward the page to another.
        request, own = self.request, f"http://{self.request.host}"
        is_local = request.host_name in (_LOOPBACK, "localhost")
        is_own = request.headers.get("Origin", None if isinstance(self, WebSocketHandler) else own) == own
        if not (is_local and is_own and secrets.compare_digest(self.path_args[0].encode(), self.site.token.encode())):
            self.send_error(403)


class _Page(_Guarded):
    def get(self, _token: str) -> None:
        self.set_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-store")
        self.finish(self.site.page)


class _Library(_Guarded, WebSocketHandler):
    def open(self, *_: str, **__: str) -> None:
        self._session = Session(self.site.file)
        self.set_nodelay(True)
        self.site.pages.add(self)
        self.site.count_down()

    async def on_message(self, message: str | bytes) -> None:
        reply = self._session.reply(json.loads(message))
        with suppress(WebSocketClosedError):
            await self.write_message(json.dumps(reply))

    def on_close(self) -> None:
        if self in self.site.pages:
            self.site.pages.remove(self)
            self.site.count_down()


def serve(file: File | None, flags: str, announce: Callable[[str], None]) -> None:
    """Gives `announce` the page's address. Returns after Ctrl-C, or soon after the last page has closed."""

    async def run() -> None:
        site = _Site(file, flags)
        routes: list[Any] = [(r"/([^/]+)/", _Page, {"site": site}), (r"/([^/]+)/library", _Library, {"site": site})]
        application = Application(routes, websocket_max_message_size=_LONGEST_MESSAGE, log_function=lambda _: None)
        server = HTTPServer(application, max_body_size=0, max_buffer_size=2 * _LONGEST_MESSAGE)
        server.add_sockets(sockets := bind_sockets(0, _LOOPBACK))
        announce(f"http://{_LOOPBACK}:{sockets[0].getsockname()[1]}/{site.token}/")
        await site.is_over.wait()
        server.stop()

    # Not asyncio.run, which would put Ctrl-C off until the search in hand had ended.
    loop = asyncio.new_event_loop()
    with suppress(KeyboardInterrupt):
        loop.run_until_complete(run())
    loop.set_exception_handler(lambda *_: None)  # or it would complain of the tasks that were cut short
