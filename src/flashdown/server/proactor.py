"""Windows' event loop closes its listener for good if a caller hangs up while being accepted.

Its other loop has no such fault, but can watch only 512 sockets. So this one is patched.
"""

import asyncio
import logging
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, Final, TypeVar

_log: Final = logging.getLogger(__name__)
_T = TypeVar("_T")

# Windows errors that are no ConnectionError: network error, name deleted, timed out, not connected.
_HANG_UPS: Final = (59, 64, 121, 10057)
_PAUSE: Final = 0.01  # Seconds. An error that lasts must not spin a core, but other callers are waiting.


def is_hang_up(error: BaseException | None) -> bool:
    return isinstance(error, ConnectionError) or getattr(error, "winerror", None) in _HANG_UPS


async def next_caller(accept: Callable[[socket.socket], Awaitable[_T]], listener: socket.socket) -> _T:
    warned = False
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            if listener.fileno() == -1:
                raise
            if not warned and not is_hang_up(error):
                warned = True
                _log.warning("A connection could not be accepted: %s", error)
            await asyncio.sleep(0 if is_hang_up(error) else _PAUSE)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(next_caller(super().accept, listener))

    def windows_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())
