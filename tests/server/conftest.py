import asyncio
from random import Random
from unittest.mock import Mock

import pytest
from aiohttp.test_utils import TestClient, TestServer

from flashdown.server.app import make_app
from flashdown.server.limits.quotas import ServerLimits
from flashdown.server.reach.addresses import Addresses
from flashdown.server.tables import suspend, wire
from flashdown.store.sqlite import SqliteStore
from tests.server.harness import Clock, Server, WatchedStore


@pytest.fixture
async def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(asyncio.get_running_loop(), "time", clock.time)
    monkeypatch.setattr(wire, "time", clock)
    monkeypatch.setattr(suspend, "time", Mock(time=lambda: clock.slept / 1000))
    return clock


@pytest.fixture
async def start_server(tmp_path, clock):
    """Every server of one test has the same data folder. The home address is only ever put in links."""
    servers = []

    async def start(
        public_url=None, home="192.168.1.20", trust_proxy=False, tunnel=None, invite_only=False, **limits
    ):
        store = WatchedStore(SqliteStore(tmp_path))
        addresses = Addresses("0.0.0.0", 8000, public_url, lambda: home, tunnel)
        app = make_app(
            store, addresses, Random(1), ServerLimits(**limits), trust_proxy, invite_only=invite_only
        )
        http = TestClient(TestServer(app, host="127.0.0.1"))
        await http.start_server()
        servers.append(Server(http, store, clock))
        return servers[-1]

    yield start
    for server in servers:
        if not server.http.server.closed:
            await server.stop()


@pytest.fixture
async def server(start_server):
    return await start_server()
