"""Keeps a tunnel open for `--share`, by running another's program and reading the address that it prints."""

import asyncio
import logging
from asyncio.subprocess import PIPE, STDOUT, Process
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from typing import Final

from yarl import URL

from flashdown.server.reach.tunnel_providers import Carrier

_log: Final = logging.getLogger(__name__)

# In seconds.
FIRST_PAUSE: Final = 2
LONGEST_PAUSE: Final = 300
STEADY_AFTER: Final = 60  # After a tunnel that lasted this long, the pauses start short again.
TIME_TO_END: Final = 2  # cloudflared would wait half a minute for its visitors to leave.


class Tunnel:
    def __init__(self, carriers: Sequence[Carrier], target: str, opened: Callable[[URL, str], None]) -> None:
        """`opened` hears of each new address, and whose service it belongs to."""
        self.url: URL | None = None
        self.service = carriers[0].name
        self._carriers = list(carriers)
        self._target = target
        self._opened = opened

    async def running(self, _: object) -> AsyncIterator[None]:
        """For an application's `cleanup_ctx`."""
        task = asyncio.create_task(self._keep_open())
        yield
        task.cancel()
        await asyncio.wait([task])

    @property
    def given_up(self) -> bool:
        return not self._carriers

    async def _keep_open(self) -> None:
        loop, pause = asyncio.get_running_loop(), FIRST_PAUSE
        while self._carriers:
            carrier, began = self._carriers[0], loop.time()
            came_up, last_words = await self._run(carrier)
            if carrier.refused and carrier.refused in last_words:
                _log.warning("No tunnel through %s: %s %s", carrier.name, last_words, carrier.advice)
                self._carriers.remove(carrier)
                continue
            if not came_up:
                self._carriers.append(self._carriers.pop(0))
            elif loop.time() - began >= STEADY_AFTER:
                pause = FIRST_PAUSE
            # The warning waits, since Ctrl-C ends the program a moment before it ends us.
            await asyncio.sleep(FIRST_PAUSE)
            cause = f"it ended after saying: {last_words}" if came_up else last_words
            _log.warning(
                "No tunnel through %s (%s). Play at home goes on, and we try again", carrier.name, cause
            )
            await asyncio.sleep(pause - FIRST_PAUSE)
            pause = min(2 * pause, LONGEST_PAUSE)

    async def _run(self, carrier: Carrier) -> tuple[bool, str]:
        """Returns once there is no tunnel: whether there ever was, and the program's last words."""
        self.service = carrier.name
        try:
            # Its input is held open, since a remote session may end with it.
            process = await asyncio.create_subprocess_exec(
                *carrier.command(self._target),
                stdin=PIPE,
                stdout=PIPE,
                stderr=STDOUT,
                env=carrier.environment(),
            )
        except OSError as error:
            return False, str(error)
        try:
            last_words = await self._follow(carrier, process)
            return self.url is not None, last_words
        finally:
            self.url = None
            await _end(process)

    async def _follow(self, carrier: Carrier, process: Process) -> str:
        address, last_words = None, "it ended without a word"
        try:
            async with asyncio.timeout(carrier.patience) as patience:
                async for line in _lines(process):
                    last_words = line[-300:]
                    _log.debug("%s: %s", carrier.name, line)
                    if found := carrier.address.search(line):
                        address = URL(f"{found[1]}/")
                    if address and address != self.url and carrier.connected in line:
                        patience.reschedule(None)
                        self.url = address
                        self._opened(address, carrier.name)
                    # A new tunnel may be unknown for a moment, so until it is up only patience counts.
                    if self.url and carrier.lost and carrier.lost in line:
                        break
        except TimeoutError:
            return f"it did not come up in {carrier.patience} s"
        return last_words


async def _lines(process: Process) -> AsyncIterator[str]:
    assert process.stdout
    while not process.stdout.at_eof():
        with suppress(ValueError):  # A line too long to hold is skipped.
            if line := (await process.stdout.readline()).decode(errors="replace").strip():
                yield line


async def _end(process: Process) -> None:
    try:
        with suppress(ProcessLookupError, TimeoutError):
            process.terminate()
            await asyncio.wait_for(process.wait(), TIME_TO_END)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    with suppress(TimeoutError):  # A child of its own may hold its output open.
        await asyncio.wait_for(process.wait(), TIME_TO_END)
