"""An exported site on a static host, with relays of its own. Its tables keep real time."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

from yarl import URL

from tests.export.sites import Host, real_site
from tests.friends.relay import Relay

# One round of few cards, in which a slow machine runs out no clock.
SHORT_MATCH = {"hand_size": 3, "target": 0, "turn_seconds": 60, "idle_seconds": 0}


class Site:
    """It stands in for the server of a `Player`. Loopback is a secure origin."""

    def __init__(self, host, relays):
        self.host, self.relays = host, relays
        self.url = host.url
        self.ports = [URL(host.url).port, *(relay.port for relay in relays)]
        self.clocks = []

    async def settle(self):
        """Nothing says when messages have arrived, so a test waits for what they show."""


@asynccontextmanager
async def open_site(ice=(), **defaults):
    """`defaults` are the rules of a new table."""
    relays = [Relay(), Relay()]
    host = Host(real_site(relays=[relay.url for relay in relays], ice=list(ice), **defaults))
    async with AsyncExitStack() as stack:
        for relay in relays:
            stack.push_async_callback(relay.kill)
        await asyncio.gather(host.start(), *(relay.start() for relay in relays))
        stack.push_async_callback(host.stop)
        yield Site(host, relays)
