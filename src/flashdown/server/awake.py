"""Keeps the computer from going to sleep while anyone is connected. Its screen may still go dark."""

import asyncio
import logging
import threading
from typing import Final

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from wakepy import keep

_log: Final = logging.getLogger(__name__)

# Seconds. Phones lock during a break, and a computer that has long been idle would sleep at once.
LINGER: Final = 600


def keep_awake(app: web.Application) -> None:
    inhibitor = _SleepInhibitor()

    @web.middleware
    async def count_sockets(request: web.Request, handler: Handler) -> web.StreamResponse:
        if hdrs.SEC_WEBSOCKET_KEY not in request.headers:
            return await handler(request)
        inhibitor.arrive()
        try:
            return await handler(request)
        finally:
            inhibitor.leave()

    async def stop(_: web.Application) -> None:
        inhibitor.end()

    app.middlewares.append(count_sockets)
    app.on_cleanup.append(stop)


class _SleepInhibitor:
    def __init__(self) -> None:
        self._sockets = 0
        self._over: threading.Event | None = None
        self._ending: asyncio.TimerHandle | None = None

    def arrive(self) -> None:
        self._sockets += 1
        if self._ending:
            self._ending.cancel()
        if self._over is None:
            self._over = threading.Event()
            # The system may be slow to answer, and no game should wait for that.
            threading.Thread(target=_stay_awake, args=[self._over], daemon=True).start()

    def leave(self) -> None:
        self._sockets -= 1
        if not self._sockets:
            self._ending = asyncio.get_running_loop().call_later(LINGER, self.end)

    def end(self) -> None:
        if self._over:
            self._over.set()
        self._over = None


def _stay_awake(over: threading.Event) -> None:
    try:
        with keep.running(on_fail="error"):
            over.wait()
    except Exception as error:  # As on a server with no desktop, which does not sleep anyway.
        _log.debug("This computer cannot be kept awake: %s", error)
