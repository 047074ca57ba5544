"""A server on loopback, pages that talk to it, and a clock that moves only when a test says so."""

import asyncio
import json
import re

from aiohttp import WSMsgType

from flashdown.store import StoreError
from flashdown.table.protocol.messages import WIRE_VERSION
from tests.scripted_player import room_after


class Clock:
    """Stands in for both the event loop's clock and the server's."""

    def __init__(self):
        self.ms = 0
        self.slept = 0  # The part of it in which the server stood still.

    def time(self):
        return self.ms / 1000

    def perf_counter_ns(self):
        return self.ms * 1_000_000

    async def advance(self, ms):
        self.ms += ms
        await let_tasks_run()

    async def freeze(self, ms):
        self.slept += ms
        await self.advance(ms)


async def let_tasks_run():
    for _ in range(30):
        await asyncio.sleep(0)


class WatchedStore:
    """A real store whose appends can be held up or made to fail."""

    def __init__(self, store):
        self.real = store
        self.failure = None  # "before" or "after" the entries are written.
        self.reads = self.probes = 0
        self.appending = asyncio.Event()
        self.go = asyncio.Event()
        self.go.set()

    async def append(self, code, first, entries, epoch=0):
        self.appending.set()
        await self.go.wait()
        if self.failure != "before":
            await self.real.append(code, first, entries, epoch)
        if self.failure:
            raise StoreError("disk full")

    async def read(self, code):
        self.reads += 1
        return await self.real.read(code)

    async def probe(self):
        self.probes += 1
        if self.failure:
            raise StoreError("disk full")

    def __getattr__(self, name):
        return getattr(self.real, name)


class Page:
    def __init__(self, socket):
        self.socket = socket
        self.token = self.room = self.scene = self.close_code = None
        self.seen = []

    @property
    def play(self):
        return self.scene.get("play")

    @property
    def names(self):
        return [seat["name"] for seat in self.room["seats"]]

    async def send(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def read(self):
        """The next update, or None once the socket has closed."""
        frame = await self.socket.receive()
        if frame.type != WSMsgType.TEXT:
            self.close_code = frame.data
            return None
        update = json.loads(frame.data)
        self.seen.append(update)
        if update["type"] == "state":
            self.scene, self.room = update.get("scene", self.scene), room_after(self.room, update)
        elif update["type"] == "welcome":
            self.token = update["token"]
        return update

    async def expect(self, kind):
        while update := await self.read():
            if update["type"] == kind:
                return update
        raise AssertionError(f"closed before any {kind}; the last updates were {self.seen[-3:]}")

    async def refusal(self):
        return (await self.expect("refused"))["refusal"]["code"]

    async def rest(self):
        """Every update up to the socket's close."""
        start = len(self.seen)
        while await self.read():
            pass
        return self.seen[start:]

    async def catch_up(self):
        """Returns all that the table has had to say. A second hello is refused, in its turn."""
        start = len(self.seen)
        await self.send("hello", version=WIRE_VERSION)
        assert await self.refusal() == "stale"
        return self.seen[start:-1]


class Server:
    def __init__(self, http, store, clock):
        self.http, self.store, self.clock = http, store, clock

    async def file(self, path, **options):
        """Asks for one of the client's, under its fingerprint."""
        folder = re.search(r"web-\w+/", await (await self.http.get("/")).text())[0]
        return await self.http.get(folder + path, **options)

    async def setup(self):
        return await (await self.file("setup.json")).json()

    async def create(self, edition="showdown", **fields):
        response = await self.http.post(
            "/api/tables", json={"settings": {"rules": {"edition": edition}}, **fields}
        )
        assert response.status == 201
        made = await response.json()
        return made["code"], made["token"]

    async def connect(self, code, **hello):
        page = Page(await self.http.ws_connect(f"/api/tables/{code}/socket"))
        page.token = hello.get("token")
        await page.send("hello", **{"version": WIRE_VERSION, **hello})
        return page

    async def come_back(self, code, token):
        page = await self.connect(code, token=token)
        await page.expect("state")
        return page

    async def host(self, **fields):
        code, token = await self.create(name="Ann", **fields)
        return code, await self.come_back(code, token)

    async def post(self, path, headers=None, **body):
        """The status, and the answer or its refusal's code."""
        response = await self.http.post(f"/api/{path}", json=body, headers=headers)
        answer = await response.json()
        return response.status, answer["refusal"]["code"] if "refusal" in answer else answer

    async def host_secret(self, code):
        _, answer = await self.post("owner", key=await self.store.owner_key())
        return next(each["link"] for each in answer["tables"] if each["code"] == code).partition("#host=")[2]

    async def join(self, code, name):
        page = await self.connect(code)
        await page.expect("greeting")
        await page.send("join", name=name)
        await page.expect("state")
        return page

    async def round_of_two(self):
        """Returns the code, the page whose turn it is, and the other one."""
        code, ann = await self.host()
        pages = [ann, await self.join(code, "Bob")]
        await ann.send("start")
        await self.wait(0, pages)
        while not any("draw" in page.play["legal"] for page in pages) or "countEnds" in ann.play["timers"]:
            assert self.clock.ms < 10_000, "the seed must give a round that opens with an ordinary turn"
            await self.wait(1000, pages)
        return code, *sorted(pages, key=lambda page: page.scene["seat"] != page.play["actor"])

    async def wait(self, ms, pages):
        """Lets under three seconds pass, with these pages alive and up to date."""
        await self.clock.advance(ms)
        for page in pages:
            await page.catch_up()

    async def stop(self):
        await self.http.close()
        await self.store.real.close()
