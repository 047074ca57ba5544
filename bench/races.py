"""How often the truly faster player wins a race over a slow link, beside judging by arrival.

    .venv/bin/python -m bench.races [--tables N] [--seconds N]

Real games are played against a real server, through proxies on loopback that delay each direction.
"""

import argparse
import asyncio
import tempfile
import time
from collections import Counter
from random import Random

import uvloop
from aiohttp import ClientSession, TCPConnector
from yarl import URL

from bench.race_links import Link, start_proxy
from bench.race_players import ClockTable, DuelTable
from tests.cli.serving import serving

NEAR = Link(10)
FARTHEST = Link(300, 30)
FAR = (Link(100, 20), Link(200, 30), FARTHEST, Link(30, 10, spiking=0.1), Link(100, 20, spiking=0.1))
SPARE = (20, -400)  # Milliseconds left on the clock. The second is too late, to show that timeouts are seen.


async def stalls_during(seconds):
    """By how many milliseconds each short sleep overran. A busy machine adds that to a link."""
    stalls, ends = [], time.perf_counter() + seconds
    while (began := time.perf_counter()) < ends:
        await asyncio.sleep(0.02)
        stalls.append((time.perf_counter() - began - 0.02) * 1000)
    return stalls


async def measure(port, count, seconds):
    random, urls, tables = Random(1), {}, []
    for link in (NEAR, *FAR):
        proxy = await start_proxy(link, port, random)
        urls[link] = f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
    duels, clocks = {link: Counter() for link in FAR}, {spare: Counter() for spare in SPARE}
    for _ in range(count):
        tables += [(DuelTable(duels[link], random), link) for link in FAR]
        tables.append((ClockTable(clocks[SPARE[0]], random, SPARE[0]), FARTHEST))
    tables += [(ClockTable(clocks[SPARE[1]], random, SPARE[1]), FARTHEST) for _ in range(3)]
    async with ClientSession(connector=TCPConnector(limit=0)) as http:
        async with asyncio.TaskGroup() as arrivals:
            for table, link in tables:
                arrivals.create_task(table.sit_down(http, [urls[NEAR], urls[link]]))
                await asyncio.sleep(0.02)
        stalls = await stalls_during(seconds)
        for table, _ in tables:
            table.stop()
    return duels, clocks, stalls


def share(part, whole):
    return f"{part} ({part / whole:.1%})" if whole else "-"


def print_duels(against, duels):
    row = "{:<26}{:>7}{:>16}{:>16}{:>11}{:>9}".format
    print(row(against, "races", "faster wins", "by arrival", "unpressed", "dropped"))
    for link, tally in duels.items():
        shares = (share(tally[judge], tally["races"]) for judge in ("fair", "by_arrival"))
        print(row(str(link), tally["races"], *shares, tally["unpressed"], tally["dropped"]))


def print_stalls(stalls):
    long_stalls = sum(each > 100 for each in stalls)
    print(f"The bench stalled for over 100 ms {long_stalls} times; worst {max(stalls):.0f} ms")


def main(count, seconds):
    # All the players come from one address.
    settings = {f"FLASHDOWN_{limit}": "0" for limit in ("NEW_TABLES_PER_HOUR", "SOCKETS_PER_ADDRESS")}
    settings["FLASHDOWN_LOG_LEVEL"] = "error"
    with tempfile.TemporaryDirectory() as folder, serving(folder, **settings) as server:
        duels, clocks, stalls = uvloop.run(measure(URL(server.url).port, count, seconds))
    print_duels("Against 10 ms", duels)
    for spare, tally in clocks.items():
        print(
            f"At {FARTHEST}, pressing with {spare} ms on the clock: "
            f"{tally['timeouts']} timeouts in {tally['turns']} turns, {tally['dropped']} dropped"
        )
    print_stalls(stalls)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=25, help="for each link")
    parser.add_argument("--seconds", type=int, default=110)
    given = parser.parse_args()
    main(given.tables, given.seconds)
