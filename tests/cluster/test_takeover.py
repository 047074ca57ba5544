"""Two servers in this process, on one database and on a clock that the test moves."""

import asyncio
import re
import sys
from random import Random
from urllib.request import ProxyHandler, build_opener

import pytest
from aiohttp.test_utils import TestClient, TestServer
from click.testing import CliRunner

from flashdown.cli import main
from flashdown.server.app import make_app
from flashdown.server.metrics import Metrics
from flashdown.server.reach.addresses import Addresses
from flashdown.server.tables.registry import CHECK_EVERY, LONGEST_SEARCH
from flashdown.store import postgres as postgres_store
from flashdown.store.postgres import PostgresStore, prepare
from tests.cli.serving import serving
from tests.server.conftest import clock  # noqa: F401
from tests.server.harness import Server, WatchedStore


@pytest.fixture
async def servers(database, clock, monkeypatch):  # noqa: F811
    monkeypatch.setattr(postgres_store, "_COMMIT_EVERY", 0)  # The clock stands still.
    monkeypatch.setattr(postgres_store, "PATIENCE", 3600)
    await prepare(database)
    made = []
    for seed in (1, 2):
        store, metrics = WatchedStore(PostgresStore(database)), Metrics()
        app = make_app(store, Addresses("127.0.0.1", 8000, None), Random(seed), metrics=metrics)
        made.append(Server(TestClient(TestServer(app, host="127.0.0.1")), store, clock))
        made[-1].metrics_port = metrics.serve("127.0.0.1", 0)
        await made[-1].http.start_server()
    yield made
    for server in made:
        await server.stop()


def measured(server):
    with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{server.metrics_port}/metrics") as response:
        return {
            name: float(value)
            for name, value in re.findall(r"^flashdown_(\w+) (.+)", response.read().decode(), re.M)
        }


async def test_only_a_socket_takes_a_table_and_a_quick_game_deals_wherever_that_is(servers):
    first, second = servers
    code, token = await first.create(name="Ann", bots=["easy"], start=True)
    await second.http.get(f"/{code}")
    assert (await first.store.epochs([code]), measured(first)["tables"]) == ({}, 0)
    assert (await second.come_back(code, token)).room["stage"] == "round"


@pytest.mark.parametrize("how", ["it moves", "it checks", "a socket comes"])
async def test_a_server_that_has_lost_a_table_drops_its_sockets_and_stores_nothing(servers, how):
    first, second = servers
    code, mover, other = await first.round_of_two()
    moved = await second.come_back(code, other.token)
    record = await first.store.read(code)
    if how == "it moves":
        await mover.send("act", action="draw", turn=mover.play["turn"])
    elif how == "it checks":
        await first.clock.advance(CHECK_EVERY)
    else:
        assert (await first.come_back(code, other.token)).play["timers"]["pause"]["reason"] == "held_up"
    assert {"state", "stalled", "goodbye"}.isdisjoint(update["type"] for update in await mover.rest())
    assert (await first.store.read(code), measured(first)["tables_lost_total"]) == (record, 1)
    assert moved.play["counts"] == mover.play["counts"]


@pytest.mark.parametrize("paused", [False, True])
async def test_play_resumes_by_itself_once_all_are_back_unless_they_had_paused_it(servers, paused):
    first, second = servers
    code, *pages = await first.round_of_two()
    if paused:
        await pages[0].send("pause")
        await pages[0].catch_up()
    back = [await second.come_back(code, page.token) for page in pages]
    assert ["pause" in page.play["timers"] for page in back] == [True, paused]
    assert back[0].play["timers"]["pause"]["reason"] == ("asked" if paused else "held_up")


async def test_another_spelling_of_a_code_takes_no_table(servers):
    first, second = servers
    code, _ = await first.host()
    assert await (await second.connect(f"-{code}")).rest() == [{"type": "goodbye", "reason": "no_table"}]
    assert await first.store.epochs([code]) == {code: 1}


async def test_sockets_are_told_while_the_database_is_silent_and_share_one_wait(servers, monkeypatch):
    server, asked, never = servers[0], asyncio.Event(), asyncio.Event()
    code, _ = await server.create()

    async def take(code):
        assert not asked.is_set()
        asked.set()
        await never.wait()
        return 0

    monkeypatch.setattr(server.store, "take", take, raising=False)
    pages = [await server.connect(code) for _ in range(3)]
    await asked.wait()
    await server.clock.advance(LONGEST_SEARCH)
    assert [await page.read() for page in pages] == [{"type": "stalled"}] * 3
    never.set()


async def test_the_metrics_show_tables_players_moves_and_storage_errors(servers):
    server = servers[0]
    _, mover, _ = await server.round_of_two()
    before = measured(server)
    assert (before["tables"], before["players"], before["storage_errors_total"]) == (1, 2, 0)
    server.store.appending.clear()
    server.store.go.clear()
    await mover.send("act", action="draw", turn=mover.play["turn"])
    await server.store.appending.wait()
    await server.clock.advance(40)
    server.store.go.set()
    await mover.catch_up()
    assert measured(server)["move_seconds_sum"] == before["move_seconds_sum"] + 0.04
    server.store.failure = "before"
    await mover.send("pause")
    await mover.expect("stalled")
    assert measured(server)["storage_errors_total"] == 1


def test_metrics_have_a_port_of_their_own_and_no_password_is_shown(tmp_path, database):
    url = database.replace("flashdown@", "flashdown:hunter2@").replace("postgresql:", " Postgres:")
    with serving(tmp_path, "--database", url, "--metrics-port", "0") as server:
        assert b"flashdown_tables" not in server.fetch("metrics")
        server.process.terminate()
        log = server.process.stderr.read()
    assert "Tables are kept in PostgreSQL" in server.banner
    assert "Metrics are on 127.0.0.1" in log
    assert "hunter2" not in log + server.banner
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("mysql://ann:hunter2@127.0.0.1/x", "it must look like postgresql://"),
        ("postgresql://ann:hunter2/x@127.0.0.1/x", "write @ as %40 and / as %2F"),
        ("{url}&password=hunter2", "there is no database of that name"),
    ],
)
def test_a_bad_address_is_explained_without_its_password(postgres, address, cause):
    flags = ["--host", "127.0.0.1", "--port", "0", "--database", address.format(url=postgres.url())]
    result = CliRunner().invoke(main, ["serve", *flags])
    assert (cause in result.stderr, "hunter2" in result.stderr) == (True, False)


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    flags = ["--host", "127.0.0.1", "--port", "0", "--database", "postgresql://127.0.0.1/x"]
    assert "pip install asyncpg" in CliRunner().invoke(main, ["serve", *flags]).stderr
