import asyncio
from collections import Counter
from random import Random

import pytest

from bench.race_links import Link, start_proxy
from bench.race_players import DuelTable


def test_a_link_has_its_round_trip_and_its_share_of_spikes():
    link, random = Link(100, 20, spiking=0.1), Random(1)
    trips = [(link.one_way(random) + link.one_way(random)) * 1000 for _ in range(10_000)]
    spikes = [trip for trip in trips if trip > 120]
    assert len(spikes) / len(trips) == pytest.approx(0.1, abs=0.01)
    assert min(trips) >= 80
    assert min(spikes) >= 280


async def test_the_proxy_keeps_the_order_of_bytes():
    received = asyncio.Future()

    async def read_all(reader, writer):
        received.set_result(await reader.read())
        writer.close()

    async with await asyncio.start_server(read_all, "127.0.0.1", 0) as server:
        proxy = await start_proxy(Link(20, 20), server.sockets[0].getsockname()[1], Random(1))
        async with proxy:
            reader, writer = await asyncio.open_connection(*proxy.sockets[0].getsockname())
            sent = Random(1).randbytes(1_000_000)  # Many reads, each with its own delay.
            writer.write(sent)
            writer.write_eof()
            await reader.read()
            writer.close()
    assert await received == sent


def test_races_are_counted_against_the_true_times():
    table = DuelTable(Counter(), Random(1))
    for far_time, loser in [(280, 0), (280, 1), (350, 1), (295, 0)]:
        table.true_times = {0: 300, 1: far_time}
        table.saw(0, {"timers": {"race": {"pressed": [0]}}}, [])
        table.saw(0, {"timers": {}}, [{"type": "raced", "seat": loser}])
    assert table.tally == Counter(races=3, fair=2, by_arrival=1)
