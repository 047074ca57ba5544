"""Keeps a tunnel open for `--share`, by running another's program and reading the address that it prints."""

import asyncio
import logging
from asyncio.subprocess import PIPE, STDOUT, Process
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from typing import Final

from yarl import URL

from flashdown.server.reach.tunnel_providers import TunnelProvider

_log: Final = logging.getLogger(__name__)

# In seconds.
FIRST_PAUSE: Final = 2
LONGEST_PAUSE: Final = 300
STEADY_AFTER: Final = 60  # After a tunnel that lasted this long, the pauses start short again.
TIME_TO_END: Final = 2  # cloudflared would wait half a minute for its visitors to leave.


class Tunnel:
    def __init__(
        self, providers: Sequence[TunnelProvider], target: str, opened: Callable[[URL, str], None]
    ) -> None:
        """`opened` hears of each new address, and whose service it belongs to."""
        self.url: URL | None = None
        self.service = providers[0].name
        self._providers = list(providers)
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
        return not self._providers

    async def _keep_open(self) -> None:
        loop, pause = asyncio.get_running_loop(), FIRST_PAUSE
        while self._providers:
            provider, began = self._providers[0], loop.time()
            came_up, last_words = await self._run(provider)
            if provider.refused and provider.refused in last_words:
                _log.warning("No tunnel through %s: %s %s", provider.name, last_words, provider.advice)
                self._providers.remove(provider)
                continue
            if not came_up:
                self._providers.append(self._providers.pop(0))
            elif loop.time() - began >= STEADY_AFTER:
                pause = FIRST_PAUSE
            # The warning waits, since Ctrl-C ends the program a moment before it ends us.
            await asyncio.sleep(FIRST_PAUSE)
            cause = f"it ended after saying: {last_words}" if came_up else last_words
            _log.warning(
                "No tunnel through %s (%s). Play at home goes on, and we try again", provider.name, cause
            )
            await asyncio.sleep(pause - FIRST_PAUSE)
            pause = min(2 * pause, LONGEST_PAUSE)

    async def _run(self, provider: TunnelProvider) -> tuple[bool, str]:
        """Returns once there is no tunnel: whether there ever was, and the program's last words."""
        self.service = provider.name
        try:
            # Its input is held open, since a remote session may end with it.
            process = await asyncio.create_subprocess_exec(
                *provider.command(self._target),
                stdin=PIPE,
                stdout=PIPE,
                stderr=STDOUT,
                env=provider.environment(),
            )
        except OSError as error:
            return False, str(error)
        try:
            last_words = await self._follow(provider, process)
            return self.url is not None, last_words
        finally:
            self.url = None
            await _end(process)

    async def _follow(self, provider: TunnelProvider, process: Process) -> str:
        address, last_words = None, "it ended without a word"
        try:
            async with asyncio.timeout(provider.patience) as patience:
                async for line in _lines(process):
                    last_words = line[-300:]
                    _log.debug("%s: %s", provider.name, line)
                    if found := provider.address.search(line):
                        address = URL(f"{found[1]}/")
                    if address and address != self.url and provider.connected in line:
                        patience.reschedule(None)
                        self.url = address
                        self._opened(address, provider.name)
                    # A new tunnel may be unknown for a moment, so until it is up only patience counts.
                    if self.url and provider.lost and provider.lost in line:
                        break
        except TimeoutError:
            return f"it did not come up in {provider.patience} s"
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
