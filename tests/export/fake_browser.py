"""Stands in for the worker's script and for the pages at its table. Time passes only when a test says so."""

import json
from itertools import count

from flashdown.table.protocol.messages import WIRE_VERSION
from flashdown.table.record.folding import fold
from flashdown.worker import tables

TICK = 50


class Page:
    def __init__(self, browser, connection, lag):
        self.browser, self.id, self.lag = browser, connection, lag  # With a lag of None, it answers no ping.
        self.updates, self.closed = [], False

    def send(self, kind, **fields):
        self.say(json.dumps({"type": kind, **fields}))

    def say(self, text):
        self.browser.table.receive(self.id, text)
        self.browser.settle()

    def close(self):
        self.browser.table.disconnect(self.id)
        self.browser.settle()

    def all(self, kind):
        return [each for each in self.updates if each["type"] == kind]

    @property
    def token(self):
        return self.all("welcome")[-1]["token"]

    @property
    def refusals(self):
        return [each["refusal"]["code"] for each in self.all("refused")]

    @property
    def farewell(self):
        return next((each["reason"] for each in self.all("goodbye")), None)

    @property
    def scene(self):
        return [each["scene"] for each in self.all("state") if "scene" in each][-1]

    @property
    def timers(self):
        return self.scene["play"]["timers"]

    @property
    def pause(self):
        return self.timers.get("pause", {}).get("reason")


class Browser:
    def __init__(self, record):
        self.time, self.record = 0, list(record)
        self.storing, self.slow_disk, self.erased = None, False, False
        self._connections = count(1)
        self.reload()

    def reload(self):
        self._pages, self._pongs = {}, []
        self.table = tables.load("CDFHJ", b"\n".join(self.record).decode(), self)

    def own(self, token=None, hosts=False, **hello):
        page = self._new_page(None)
        self.table.connect_own(page.id, True, hosts)
        page.send("hello", version=WIRE_VERSION, token=token, **hello)
        return page

    def guest(self, token=None, peer=None, lag=0, **hello):
        page = self._new_page(lag)
        self.table.connect_guest(page.id, peer or f"peer {page.id}")
        page.send("hello", version=WIRE_VERSION, token=token, **hello)
        return page

    def _new_page(self, lag):
        page = Page(self, next(self._connections), lag)
        self._pages[page.id] = page
        return page

    def show(self, shown):
        self.table.show(shown)
        self.settle()

    def settle(self):
        while self.storing and not self.slow_disk:
            (entries, rewrite), self.storing = self.storing, None
            self.record += entries.encode().splitlines()
            self.record = fold(self.record).record if rewrite == "fold" else self.record
            self.erased |= rewrite == "erase"
            self.table.stored()

    def pass_time(self, time, step=TICK):
        for _ in range(time // step):
            self.time += step
            self.table.tick(step)
            self.settle()
            for pong in [each for each in self._pongs if each[0] <= self.time]:
                self._pongs.remove(pong)
                pong[1].send("pong", number=pong[2])

    # What the table calls

    def now(self):
        return self.time

    def store(self, entries, rewrite):
        self.storing = (entries, rewrite)

    def send(self, connection, update):
        page, read = self._pages[connection], json.loads(update)
        assert not page.closed
        page.updates.append(read)
        if read["type"] == "ping" and page.lag is not None:
            self._pongs.append((self.time + page.lag, page, read["number"]))

    def close(self, connection):
        self._pages[connection].closed = True

    def wake(self, at):
        pass  # Each tick looks.
