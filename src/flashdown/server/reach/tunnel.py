"""Keeps a tunnel open for `--share`, by running a provider's program and reading the address it prints."""

import asyncio
import logging
import os
import re
import shutil
from asyncio.subprocess import PIPE, STDOUT, Process
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final

from yarl import URL

_log: Final = logging.getLogger(__name__)

# In seconds.
FIRST_PAUSE: Final = 2
LONGEST_PAUSE: Final = 300
STEADY_AFTER: Final = 60  # After a tunnel that lasted this long, the pauses start short again.
STOP_TIMEOUT: Final = 2  # cloudflared would wait half a minute for its visitors to leave.

_EMPTY_CONFIG: Final = Path(__file__).with_name("empty-config.yml")


@dataclass(frozen=True)
class TunnelProvider:
    name: str
    program: str
    arguments: str  # `{target}` stands for our own host and port, and `{config}` for an empty file.
    timeout: int  # Seconds in which the tunnel must come up.
    address: re.Pattern[str]  # Finds the tunnel's address among the other links that it prints.
    connected: str  # The address works once a line of output has this.
    lost: str | None = None  # Output which means that the tunnel is gone, though the program goes on.
    refused: str | None = None  # Output which means that trying again would not help.
    advice: str = ""  # What to tell the user then.
    env_prefixes: tuple[str, ...] = ()  # Environment variables that start with these are withheld.

    def command(self, target: str) -> list[str]:
        words = [each.format(target=target, config=_EMPTY_CONFIG) for each in self.arguments.split()]
        return [self.program, *words]

    def environment(self) -> dict[str, str]:
        return {name: value for name, value in os.environ.items() if not name.startswith(self.env_prefixes)}


# Neither gets the user's own settings, which could break the tunnel or publish another of their services.
CLOUDFLARE: Final = TunnelProvider(
    name="Cloudflare",
    program="cloudflared",
    # Left to itself, a quick tunnel tries only QUIC, which needs UDP.
    arguments="tunnel --config {config} --no-autoupdate --protocol http2 --url http://{target}",
    timeout=60,
    address=re.compile(r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s"),
    connected="Registered tunnel connection",
    lost="Unauthorized: Tunnel not found",
    env_prefixes=("TUNNEL_",),
)
LOCALHOST_RUN: Final = TunnelProvider(
    name="localhost.run",
    program="ssh",
    # It gets no terminal, agent or display of ours, and its connection ends when it is dead.
    arguments="-F none -T -a -x -o ExitOnForwardFailure=yes -o ConnectTimeout=20 "
    "-o ServerAliveInterval=15 -R 80:{target} nokey@localhost.run",
    timeout=300,  # The first time, ssh asks the person at the terminal about the host's key.
    address=re.compile(r"tunneled with tls termination, (https://[a-z0-9-]+(?:\.[a-z0-9-]+)+)"),
    connected="tunneled with tls termination",
    refused="Host key verification failed",
    advice="Run `ssh -F none nokey@localhost.run` in a terminal to see its key, then start Flashdown again",
)


def installed_providers() -> list[TunnelProvider]:
    """The better one comes first."""
    paths = [(each, shutil.which(each.program)) for each in (CLOUDFLARE, LOCALHOST_RUN)]
    return [replace(each, program=path) for each, path in paths if path]


class Tunnel:
    def __init__(
        self, providers: Sequence[TunnelProvider], target: str, opened: Callable[[URL, str], None]
    ) -> None:
        """`opened` is called with each new address, and its provider's name."""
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
            came_up, last_line = await self._run(provider)
            if provider.refused and provider.refused in last_line:
                _log.warning("No tunnel through %s: %s %s", provider.name, last_line, provider.advice)
                self._providers.remove(provider)
                continue
            if not came_up:
                self._providers.append(self._providers.pop(0))
            elif loop.time() - began >= STEADY_AFTER:
                pause = FIRST_PAUSE
            # The warning waits, since Ctrl-C ends the program a moment before it ends us.
            await asyncio.sleep(FIRST_PAUSE)
            cause = f"it ended after saying: {last_line}" if came_up else last_line
            _log.warning(
                "No tunnel through %s (%s). Play at home goes on, and we try again", provider.name, cause
            )
            await asyncio.sleep(pause - FIRST_PAUSE)
            pause = min(2 * pause, LONGEST_PAUSE)

    async def _run(self, provider: TunnelProvider) -> tuple[bool, str]:
        """Returns once there is no tunnel: whether there ever was, and the program's last line."""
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
            last_line = await self._follow(provider, process)
            return self.url is not None, last_line
        finally:
            self.url = None
            await _end(process)

    async def _follow(self, provider: TunnelProvider, process: Process) -> str:
        address, last_line = None, "it ended without a word"
        try:
            async with asyncio.timeout(provider.timeout) as timeout:
                async for line in _lines(process):
                    last_line = line[-300:]
                    _log.debug("%s: %s", provider.name, line)
                    if found := provider.address.search(line):
                        address = URL(f"{found[1]}/")
                    if address and address != self.url and provider.connected in line:
                        timeout.reschedule(None)
                        self.url = address
                        self._opened(address, provider.name)
                    # A new tunnel may be unknown for a moment, so until it is up only the timeout counts.
                    if self.url and provider.lost and provider.lost in line:
                        break
        except TimeoutError:
            return f"it did not come up in {provider.timeout} s"
        return last_line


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
            await asyncio.wait_for(process.wait(), STOP_TIMEOUT)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
    with suppress(TimeoutError):  # A child of its own may hold its output open.
        await asyncio.wait_for(process.wait(), STOP_TIMEOUT)
