"""Tables play on while their servers and their database are killed, frozen, added and restarted."""

import asyncio
import json
import re
import signal
from collections import defaultdict

import pytest
from msgspec.structs import replace

from flashdown.rules.formats.notation import parse_move
from flashdown.rules.play.dealing import scripted, start_round
from flashdown.store.postgres import PostgresStore
from flashdown.table.protocol.updates import encode
from flashdown.table.record.entries import Dealt, Moved, Scored, decode_record
from tests.cluster.cluster import running_cluster
from tests.cluster.players import crowd_at


def rounds_in(record):
    """Plays a table's record again from its start. A fork would leave a move that the rules refuse."""
    deals = []
    for entry in decode_record(record):
        if isinstance(entry, Dealt):
            deals.append([entry.position])
        elif isinstance(entry, Moved | Scored):
            deals[-1].append(entry)
    for position, *moves, result in deals:
        keys = ("picks", "shuffles", "shots")
        luck = {key: [each for move in moves for each in getattr(move, key)] for key in keys}
        round_ = start_round(position, scripted(replace(position, **luck), then=None))
        for move in moves:
            round_.apply(parse_move(move.move))
        assert round_.score == result.score
        yield round_


async def assert_one_history(database, crowd):
    """What each player was told is what the database holds."""
    store = PostgresStore(database)
    for player in crowd.players:
        rounds = rounds_in(await store.read(player.code))
        history = {
            deal: json.loads(encode(each.view(player.seat).history)) for deal, each in enumerate(rounds, 1)
        }
        assert max(player.told) == max(history)
        assert all(events == history[deal][: len(events)] for deal, events in player.told.items())
        assert player.told[max(history)] == history[max(history)]
    await store.close()


async def test_a_few_tables_finish_after_their_server_is_killed(database, tmp_path):
    with running_cluster(database, tmp_path) as cluster:
        async with crowd_at(cluster.nginx, 4, ["classic"]) as crowd:  # It has no races to wait for.

            async def kill_the_busiest():
                logs = [(tmp_path / f"server-{number}.log").read_text() for number in cluster.servers]
                cluster.servers[logs.index(max(logs, key=lambda log: log.count(" loaded")))].kill()

            await crowd.until(lambda: all(each.room for each in crowd.players))
            await until_logged(cluster, " loaded", 4)
            await crowd.play_through(kill_the_busiest)
            await crowd.finish()
        assert "Traceback" not in cluster.logs()
    await assert_one_history(database, crowd)
    assert any(len(player.seated_at) > 1 for player in crowd.players)


@pytest.mark.everywhere
async def test_every_table_finishes_with_one_history_that_holds_all_that_was_told(
    postgres, database, tmp_path
):
    with running_cluster(database, tmp_path) as cluster:
        async with crowd_at(cluster.nginx, 50) as crowd:

            async def signalled(number, which):
                cluster.servers[number].send_signal(which)

            async def restarted(number):
                cluster.servers[number].terminate()
                await asyncio.to_thread(cluster.servers[number].wait)
                await asyncio.to_thread(cluster.start, number)

            async def database_restarted():
                before = {player: player.stalls for player in crowd.players}
                postgres.stop()
                try:
                    await crowd.until(lambda: all(each.stalls > before[each] for each in before))
                finally:
                    await asyncio.to_thread(postgres.start)

            for trouble in (
                lambda: signalled(0, signal.SIGKILL),
                lambda: asyncio.to_thread(cluster.start, 0),
                lambda: signalled(1, signal.SIGSTOP),
                lambda: signalled(1, signal.SIGCONT),
                lambda: asyncio.to_thread(cluster.add),
                lambda: restarted(2),
                database_restarted,
                lambda: signalled(3, signal.SIGKILL),
            ):
                await crowd.play_through(trouble)
            await crowd.finish()
        logs = cluster.logs()

    await assert_one_history(database, crowd)
    assert sum(len(player.seated_at) for player in crowd.players) > 2.5 * len(crowd.players)
    assert "Traceback" not in logs


async def until_logged(cluster, words, times):
    """A server answers without waiting for its log to be written."""
    while cluster.logs().count(words) < times:  # noqa: ASYNC110
        await asyncio.sleep(0.01)


async def test_nginx_sends_a_table_and_its_pages_files_to_one_server_and_spreads_the_tables(
    database, tmp_path
):
    with running_cluster(database, tmp_path) as cluster:
        async with crowd_at(cluster.nginx, 30) as crowd:
            await crowd.until(lambda: all(each.room for each in crowd.players))
            await until_logged(cluster, " loaded", 30)
            owners = defaultdict(list)
            for number in range(3):
                for code in re.findall(
                    r"Table (\w+) loaded", (tmp_path / f"server-{number}.log").read_text()
                ):
                    owners[code].append(number)
            assert (len(owners), {len(each) for each in owners.values()}) == (30, {1})
            assert len({each[0] for each in owners.values()}) > 1

            code = crowd.players[0].code
            cookie = (await crowd.http.get(f"/{code}")).headers["Set-Cookie"].partition(";")[0]
            headers = {"Cookie": cookie}
            await crowd.http.post(
                "/api/tables", json={"settings": {"rules": {"edition": "flash"}}}, headers=headers
            )
            await until_logged(cluster, " opened", 31)
            log = (tmp_path / f"server-{owners[code][0]}.log").read_text()
            assert log.rindex(" opened") > log.rindex(" loaded")
