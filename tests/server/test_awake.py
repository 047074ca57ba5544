import asyncio
import logging
from contextlib import contextmanager
from queue import Queue
from threading import Event
from unittest.mock import Mock

import pytest
from aiohttp import web

from flashdown.server import awake
from tests.server.harness import let_tasks_run


@pytest.fixture
def system(monkeypatch):
    """What the system has been asked, in order."""
    asked = Queue()

    @contextmanager
    def running(**_):
        asked.put("stay awake")
        yield
        asked.put("may sleep")

    monkeypatch.setattr(awake.keep, "running", running)
    return asked


@pytest.fixture
async def http(clock, aiohttp_client):
    async def answer(request):
        if not (socket := web.WebSocketResponse()).can_prepare(request):
            return web.Response()
        await socket.prepare(request)
        await socket.receive()
        return socket

    app = web.Application()
    app.router.add_get("/", answer)
    awake.keep_awake(app)
    return await aiohttp_client(app)


@pytest.fixture
def inhibitions(monkeypatch):
    """Each is set once the computer may sleep again."""
    begun = []
    thread = Mock(side_effect=lambda args, **_: begun.append(*args) or Mock())
    monkeypatch.setattr(awake, "threading", Mock(Event=Event, Thread=thread))
    return begun


async def leave(socket, clock, seconds):
    await socket.close()
    await let_tasks_run()
    await clock.advance(seconds * 1000)


async def test_the_computer_stays_awake_until_the_last_page_has_long_gone(http, clock, inhibitions):
    await http.get("/")
    assert inhibitions == []
    ann, bob = await http.ws_connect("/"), await http.ws_connect("/")
    await leave(ann, clock, awake.LINGER)
    await leave(bob, clock, awake.LINGER - 1)
    await leave(await http.ws_connect("/"), clock, awake.LINGER - 1)
    assert [each.is_set() for each in inhibitions] == [False]
    await clock.advance(1000)
    await leave(await http.ws_connect("/"), clock, 0)
    assert [each.is_set() for each in inhibitions] == [True, False]


async def test_the_system_is_asked_and_is_let_go_when_the_server_stops(system, http):
    socket = await http.ws_connect("/")
    assert await asyncio.to_thread(system.get, timeout=30) == "stay awake"
    await socket.close()
    await http.close()
    assert system.get(timeout=30) == "may sleep"


def test_a_system_that_cannot_be_kept_awake_gets_no_warning(monkeypatch, caplog):
    monkeypatch.setattr(awake.keep, "running", Mock(side_effect=RuntimeError("no desktop")))
    caplog.set_level(logging.DEBUG, "flashdown")
    awake._stay_awake(Event())
    assert [each.levelname for each in caplog.records] == ["DEBUG"]
