"""Keeps the computer from going to sleep while anyone is connected. Its screen may still go dark."""

import asyncio
import logging
import threading
from typing import Final

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from wakepy import keep

_log: Final = logging.getLogger(__name__)

# Seconds to stay awake after the last socket closes, since phones lock during a break.
LINGER: Final = 600


def keep_awake(app: web.Application) -> None:
    inhibitor = _SleepInhibitor()
    app.middlewares.append(inhibitor.count_sockets)
    app.on_cleanup.append(inhibitor.stop)


class _SleepInhibitor:
    def __init__(self) -> None:
        self._sockets = 0
        self._released: threading.Event | None = None
        self._release_timer: asyncio.TimerHandle | None = None

    @web.middleware
    async def count_sockets(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if hdrs.SEC_WEBSOCKET_KEY not in request.headers:
            return await handler(request)
        self._sockets += 1
        if self._release_timer:
            self._release_timer.cancel()
        if self._released is None:
            self._released = threading.Event()
            # The system may be slow to answer, and no game should wait for that.
            threading.Thread(target=_stay_awake, args=[self._released], daemon=True).start()
        try:
            return await handler(request)
        finally:
            self._sockets -= 1
            if not self._sockets:
                self._release_timer = asyncio.get_running_loop().call_later(LINGER, self._release)

    async def stop(self, _: web.Application) -> None:
        self._release()

    def _release(self) -> None:
        if self._released:
            self._released.set()
        self._released = None


def _stay_awake(released: threading.Event) -> None:
    try:
        with keep.running(on_fail="error"):
            released.wait()
    except Exception as error:  # As on a server with no desktop, which does not sleep anyway.
        _log.debug("This computer cannot be kept awake: %s", error)
