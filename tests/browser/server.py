"""The real server in the test's own loop, with tables whose time passes only when the test says so."""

import asyncio
import time
from itertools import count

from aiohttp.test_utils import TestServer

from flashdown.server import app
from flashdown.server.reach.addresses import Addresses
from flashdown.server.tables import registry as tables
from flashdown.server.tables import runner, wire
from flashdown.table import timing
from flashdown.table.commands import Wake
from flashdown.table.protocol.reading import Ping, Pong, decode
from tests.browser.memory_store import MemoryStore
from tests.table.harness import Dice

HOME_ADDRESS = "192.168.1.20"  # Only ever written in links.
_PATIENCE = 30  # Seconds. It only turns a hang into a failure.


class Server:
    def __init__(self, monkeypatch, seed=1):
        self.now = 0
        self.dice = Dice(seed)
        self.store = MemoryStore()
        self.port = self.tunnel = None
        self.defaults, self.bots = {}, None
        self.invite_only = False
        self.clocks = []  # Of the browsers whose time passes only with the tables'.
        self.silent = False  # Whether the tables hear no answer to their pings.
        self.deaf = False  # Whether all else that pages send is lost.
        self._heard = []
        self._fences = count(10**9)  # Far from the numbers of the heartbeat, which forgets its old ones.
        self._tables = None
        self._http = None
        monkeypatch.setattr(runner, "stamp", lambda: self.now)
        monkeypatch.setattr(tables, "stamp", lambda: self.now)
        monkeypatch.setattr(timing, "SILENCE", 600_000)  # A page on a busy machine is not a lost one.
        monkeypatch.setattr(timing, "FROZEN_AFTER", 600_000)
        monkeypatch.setattr(runner.TableRunner, "measured", self._without_lag(runner.TableRunner.measured))
        monkeypatch.setattr(app, "Tables", self._make_tables)
        for reader in ("tables.connection", "limits.admission"):
            monkeypatch.setattr(f"flashdown.server.{reader}.decode", self._overhear)

    def _without_lag(self, measured):
        """A real round trip takes none of the tables' time."""
        return lambda table, connection, _: self.silent or measured(table, connection, 0)

    def _overhear(self, data):
        self._heard.append(decode(data))
        return self._heard[-1] if not self.deaf or isinstance(self._heard[-1], Pong) else Pong(-1)

    def heard(self, kind):
        """The messages of one kind that pages have sent."""
        return [message for message in self._heard if isinstance(message, kind)]

    def _make_tables(self, *arguments):
        self._tables = tables.Tables(*arguments)
        return self._tables

    async def start(self):
        addresses = Addresses("0.0.0.0", 8000, None, lambda: HOME_ADDRESS, self.tunnel)
        settings = {"defaults": self.defaults, "bots": self.bots, "invite_only": self.invite_only}
        self._http = TestServer(
            app.make_app(self.store, addresses, self.dice, **settings),
            host="127.0.0.1",
            port=self.port,
        )
        await self._http.start_server()
        self.port = self._http.port

    async def stop(self):
        await self._http.close()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    @property
    def _runners(self):
        return [each for each in self._tables._running.values() if not each.stopped]

    def cut_sockets(self):
        for each in self._runners:
            for connection in each._connections.values():
                connection._abort()

    async def settle(self):
        """Returns once the server has all that the pages sent, and the pages have all that came of it."""
        await self._fence()
        await self._drain()
        await self._fence()

    async def pass_time(self, milliseconds):
        await self.settle()
        until = self.now + milliseconds
        while (wake := self._next_wake()) is not None and wake <= until:
            await self._wake_at(wake)
        await self._move_clocks(until)
        await self._fence()

    async def skip_ahead(self):
        """Jumps to the next thing that a table does by itself."""
        await self.settle()
        wake = self._next_wake()
        assert wake is not None, "nothing more will happen"
        await self._wake_at(wake)
        await self._fence()

    def _next_wake(self):
        return min((each._wake for each in self._runners if each._wake is not None), default=None)

    async def _move_clocks(self, until):
        if self.clocks and until > self.now:
            await self._fence()
            await asyncio.gather(*(clock.run_for(until - self.now) for clock in self.clocks))
        self.now = max(self.now, until)

    async def _wake_at(self, wake):
        await self._move_clocks(wake)
        for each in self._runners:
            for connection in list(each._connections):
                each.measured(connection, 0)  # As the heartbeat would have, meanwhile.
            each._submit(Wake())
        await self._drain()

    async def _drain(self):
        quiet = 0
        while quiet < 5:  # A command may yield to the loop before it queues the next.
            await asyncio.sleep(0)
            quiet = (
                quiet + 1
                if all(not (each._queue or each._appending or each._tasks) for each in self._runners)
                else 0
            )

    async def _fence(self):
        """A pong comes after all that its page sent before, and after it has read all before the ping."""
        number = next(self._fences)
        pinged = [(each, link) for each in self._runners for link in each._connections.values()]
        for _, link in pinged:
            link._monitor.unanswered[number] = wire.stamp()
        deadline, ping_at = time.monotonic() + _PATIENCE, 0
        while late := [
            link
            for each, link in pinged
            if number in link._monitor.unanswered and link.id in each._connections
        ]:
            assert time.monotonic() < deadline, "a page did not answer a ping"
            if time.monotonic() >= ping_at:  # A page drops those that come before its scripts have run.
                ping_at = time.monotonic() + 0.5
                for link in late:
                    link.send(Ping(number))
            await asyncio.sleep(0.002)
