"""Players who reconnect as the page does, never press Resume, and remember all that they were told."""

import asyncio
import json
import time
from contextlib import asynccontextmanager, suppress

from aiohttp import ClientError, ClientSession, TCPConnector, WSMsgType

from flashdown.rules.editions import EDITIONS
from flashdown.table.timing import SILENCE
from tests.scripted_player import ScriptedPlayer

FIRST_RETRY, SLOWEST_RETRY = 0.25, 2  # Seconds, as in `web/connection/socket.js`.


class Player(ScriptedPlayer):
    def __init__(self, crowd, code, name):
        super().__init__(code, name)
        self.crowd = crowd
        self.allowed = 0  # It stops playing once it has been told of this many.
        self.seated_at = []  # When each connection got its first view.

    async def keep_playing(self):
        retry = FIRST_RETRY
        while True:
            with suppress(ClientError, ConnectionError, TimeoutError):
                async with asyncio.timeout(2 * SILENCE / 1000):
                    socket = await self.crowd.http.ws_connect(f"/api/tables/{self.code}/socket")
                retry = FIRST_RETRY
                try:
                    await self._follow(socket)
                finally:
                    socket._response.close()  # A polite close would wait for a frozen server.
            await asyncio.sleep(retry)
            retry = min(2 * retry, SLOWEST_RETRY)

    async def _follow(self, socket):
        await socket.send_json(self.hello)
        self.play, first = None, True
        while (frame := await socket.receive(SILENCE / 1000)).type == WSMsgType.TEXT:
            update = json.loads(frame.data)
            if answer := self.take(update):
                await socket.send_json(answer)
            if update["type"] == "state":
                self.seated_at += [time.monotonic()] * first
                first = False
            if update["type"] in ("state", "ping") and not first and (message := self._answer()):
                await socket.send_json(message)
            self.crowd.news.set()

    def _answer(self):
        finishing = self.crowd.finishing
        if len(self.room["seats"]) < 2 or (self.heard >= self.allowed and not finishing):
            return None
        if self.room["stage"] != "round":
            return {"type": "start"} if self.seat == 0 and not finishing else None
        return self.move


class Crowd:
    def __init__(self, http):
        self.http, self.players, self.tasks = http, [], []
        self.news = asyncio.Event()
        self.finishing = False

    async def sit_down(self, tables, editions):
        for number in range(tables):
            rules = {
                "edition": editions[number % len(editions)],
                "target": 10**6,
                "turn_seconds": 0,
                "hand_size": 4,
            }
            settings = {"rules": rules, "races": "luck", "idle_seconds": 0}
            code = (await (await self.http.post("/api/tables", json={"settings": settings})).json())["code"]
            self.players += [Player(self, code, "Ann"), Player(self, code, "Bob")]
        self.tasks = [asyncio.create_task(player.keep_playing()) for player in self.players]
        for task in self.tasks:
            task.add_done_callback(lambda _: self.news.set())

    async def until(self, condition):
        while not condition():
            self.news.clear()
            await self.news.wait()
            for task in self.tasks:
                if task.done():
                    task.result()

    async def play_through(self, trouble, events=16):
        """Every table plays on by so many events, and the trouble comes when they are in the thick of it."""
        goals = {player: player.heard + events for player in self.players}
        for player in self.players:
            player.allowed = goals[player] + 4  # One of a pair may have heard a little more.
        await self.until(lambda: sum(goals[each] - each.heard for each in goals) < len(goals) * events * 0.7)
        await trouble()
        goals = {player: player.heard + 2 for player in self.players}
        for player in self.players:
            player.allowed = goals[player] + events
        await self.until(lambda: all(each.heard >= goal and each.play for each, goal in goals.items()))

    async def finish(self):
        self.finishing = True
        await self.until(lambda: all(each.room["stage"] == "sheet" and each.play for each in self.players))


@asynccontextmanager
async def crowd_at(nginx, tables, editions=EDITIONS):
    connector = TCPConnector(ssl=nginx.trust, limit=0)
    async with ClientSession(nginx.origin, connector=connector) as http:
        crowd = Crowd(http)
        try:
            await crowd.sit_down(tables, editions)
            yield crowd
        finally:
            for task in crowd.tasks:
                task.cancel()
            await asyncio.gather(*crowd.tasks, return_exceptions=True)
