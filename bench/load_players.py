"""The players of `bench.load`: four sockets to a table, which makes a move a second."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec
from aiohttp import ClientError, WSMsgType

from flashdown.table.protocol.messages import WIRE_VERSION
from flashdown.table.timing import COUNT_IN
from tests.scripted_player import plain_action

PLAYERS = 4
_LONGEST_ARRIVAL = 20  # Seconds.
_BROWSERS_OFFER = 15  # The window of permessage-deflate.


@dataclass
class Tally:
    latencies: list = field(default_factory=list)  # Seconds, one for each move.
    updates: int = 0
    update_bytes: int = 0
    refusals: int = 0
    drops: int = 0


class Page:
    def __init__(self, table, socket):
        self.table, self.socket = table, socket
        self.last_state = self.cue = None
        self.seated = asyncio.get_running_loop().create_future()  # False if it is turned away.
        self.reader = asyncio.create_task(self._read())

    async def send(self, kind, **fields):
        await self.socket.send_frame(msgspec.json.encode({"type": kind, **fields}), WSMsgType.TEXT)

    async def _read(self):
        """It decodes as little as it can, since it shares the machine with the server."""
        async for frame in self.socket:
            text = frame.data
            if text.startswith('{"type":"ping"'):
                await self.socket.send_str(text.replace("ping", "pong"))
            elif text.startswith('{"type":"state"'):
                if '"scene":' in text:
                    self.last_state = text
                self._settle(True)
                self.table.updated(self, len(text))
            elif text.startswith('{"type":"cue"'):
                self.cue = msgspec.json.decode(text)
            elif text.startswith('{"type":"refused"'):
                self._settle(False)
                self.table.refused()
        self._settle(False)
        self.table.run.tally.drops += 1

    def _settle(self, seated):
        if not self.seated.done():
            self.seated.set_result(seated)

    @property
    def play(self):
        return msgspec.json.decode(self.last_state)["scene"]["play"]


class RelayTable:
    def __init__(self, run, number):
        self.run, self.number, self.pages = run, number, []
        self._sent_at, self._behind = 0.0, set()

    async def _connect(self, code):
        socket = await self.run.http.ws_connect(f"/api/tables/{code}/socket", compress=_BROWSERS_OFFER)
        self.pages.append(Page(self, socket))
        return self.pages[-1]

    async def arrive(self):
        """Returns whether all its players were seated. If not, they leave, and do not try again."""
        with suppress(TimeoutError, ClientError, ConnectionError):
            async with asyncio.timeout(_LONGEST_ARRIVAL):
                if await self._sit_down():
                    return True
        for page in self.pages:
            page.reader.cancel()
        await asyncio.gather(*(page.socket.close() for page in self.pages))
        return False

    async def _sit_down(self):
        for _ in range(PLAYERS):
            await self._connect(self.number)
        return True

    async def _open_play(self):
        pass

    def _choose(self):
        return self.pages[0], {"kind": "act", "action": "play r5", "turn": 1}

    async def keep_playing(self, start):
        """A table that had to wait, for a count or a race, hurries until it is back at a move a second."""
        await asyncio.sleep(start)
        await self._open_play()
        due = time.perf_counter()
        while True:
            if not self._behind and (choice := self._choose()):
                self._sent_at, self._behind = time.perf_counter(), set(self.pages)
                await choice[0].send(**choice[1])
                due += 1
            await asyncio.sleep(max(due - time.perf_counter(), 0.4))

    def updated(self, page, size):
        self.run.tally.updates += 1
        self.run.tally.update_bytes += size
        if page in self._behind:
            self._behind.remove(page)
            if not self._behind:
                self.run.tally.latencies.append(time.perf_counter() - self._sent_at)

    def refused(self):
        self._behind.clear()
        self.run.tally.refusals += 1


class GameTable(RelayTable):
    """Half play Flash and half Showdown, in a match that never ends."""

    async def _sit_down(self):
        rules = {"edition": ("flash", "showdown")[self.number % 2], "target": 10**9}
        answer = await self.run.http.post("/api/tables", json={"settings": {"rules": rules}})
        answer.raise_for_status()
        made = await answer.json()
        for seat in range(PLAYERS):
            page = await self._connect(made["code"])
            await page.send("hello", version=WIRE_VERSION)
            await page.send("join", name=f"Player {seat}")
            if not await page.seated:
                return False
        return True

    async def _open_play(self):
        """The opening count is not made up for, or all the tables would hurry at once."""
        await self.pages[0].send("start")
        await asyncio.sleep(COUNT_IN / 1000 + 1)

    def _choose(self):
        host = self.pages[0]
        play = host.play
        if play["phase"] == "over":
            return host, {"kind": "start"}
        if race := play["timers"].get("race"):
            return self._race(race, play["turn"])
        if play["actor"] is None:
            return None
        page = self.pages[play["actor"]]
        action = plain_action(page.play["legal"])
        return action and (page, {"kind": "act", "action": action, "turn": play["turn"]})

    def _race(self, race, turn):
        page = next((self.pages[seat] for seat in race["racers"] if seat not in race["pressed"]), None)
        if race["stage"] == "staked":
            return page, {"kind": "timer", "turn": turn}
        if race["stage"] == "cued" and page:
            return page, {"kind": "hit", "turn": turn, "token": page.cue["token"], "claimed": 300}
        return None
