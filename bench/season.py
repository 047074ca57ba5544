"""Whether a table, kept or not, opens as quickly after 500 matches as after 5.

    .venv/bin/python -m bench.season [--runs N] [--postgres] [--exported]

One person and two bots play the matches on a simulated clock. Each table then plays one more round that is
the same for all, since a round's length varies more than anything else here, and is left on its sheet.
What is timed runs from asking the store for the table to its first view, encoded.
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from playwright.async_api import async_playwright

from flashdown.store.postgres import PostgresStore, prepare
from flashdown.store.sqlite import SqliteStore
from flashdown.table.commands import Received
from flashdown.table.opening import load_table
from flashdown.table.protocol.messages import WIRE_VERSION, Hello, Keep, Start
from flashdown.table.protocol.updates import encode
from scripts.chromium import find_chromium
from scripts.postgres import find_postgres, running_postgres
from tests.browser.browsers import QUIET
from tests.export.ports import start_engine, store_record
from tests.export.sites import Host, real_site
from tests.table.harness import lobby
from tests.table.seasons import QUICK, finish

# How many matches each has played, and whether it is kept.
TABLES = {
    "CCCCC": (5, True),
    "DDDDD": (50, True),
    "FFFFF": (500, True),
    "HHHHH": (5, False),
    "JJJJJ": (50, False),
    "KKKKK": (500, False),
}
_VISIT = """async ([code, token]) => {
  const began = performance.now();
  await visit(code, token, [], (update) => update.room);
  return performance.now() - began;
}"""


class Played(NamedTuple):
    record: list[bytes]
    archive: dict[int, bytes]
    token: str


def played(matches, kept):
    table, ann = lobby("Ann", bots=("easy", "normal"), **QUICK)
    if kept:
        ann.does(Keep("Sundays"))
    for match in range(1, matches + 1):
        if match == matches:
            table.dice.seed(1)
        ann.does(Start())
        finish(table, ann)
        ann.updates.clear()
    return Played(table.record, table.archive, ann.token)


def print_row(name, values):
    print(f"{name:<20}" + "".join(f"{each:>10}" for each in values))


async def report(name, tables, runs, time_one):
    """The tables take turns, so that they share whatever else the machine is doing."""
    times = [[await time_one(code, table.token) for code, table in tables.items()] for _ in range(runs)]
    print_row(f"{name}, ms", [f"{median(own):.2f}" for own in zip(*times, strict=True)])
    print_row("  slowest", [f"{max(own):.2f}" for own in zip(*times, strict=True)])


async def at_a_server(name, store, tables, runs):
    async def time_one(code, token):
        began = time.perf_counter()
        await store.take(code)
        table = load_table(code, await store.read(code), Random(1), 0)
        for _, update in table.handle(Received(1, Hello(WIRE_VERSION, token)), 0).send:
            encode(update)
        return 1000 * (time.perf_counter() - began)

    for code, table in tables.items():
        await store.make(code, table.record, table.archive)
    await report(name, tables, runs, time_one)
    await store.close()


async def in_postgres(url, tables, runs):
    await prepare(url)
    await at_a_server("PostgreSQL", PostgresStore(url), tables, runs)


async def in_the_exported_app(tables, runs):
    host = Host(real_site())
    await host.start()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        page = await browser.new_page()
        await start_engine(page, host)
        for code, table in tables.items():
            await store_record(page, code, table.record, table.archive)
        await report("Exported app", tables, runs, lambda *table: page.evaluate(_VISIT, list(table)))
    await host.stop()


def main(runs, postgres, exported):
    tables = {code: played(*kind) for code, kind in TABLES.items()}
    print_row("Matches", [matches for matches, _ in TABLES.values()])
    print_row("Kept", ["yes" if kept else "no" for _, kept in TABLES.values()])
    print_row("Record, bytes", [sum(map(len, each.record)) for each in tables.values()])
    print_row("Archive, bytes", [sum(map(len, each.archive.values())) for each in tables.values()])
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(at_a_server("SQLite", SqliteStore(Path(folder)), tables, runs))
    if postgres:
        with running_postgres(find_postgres()) as server:
            asyncio.run(in_postgres(server.url(), tables, runs))
    if exported:
        asyncio.run(in_the_exported_app(tables, runs))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=101)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--exported", action="store_true")
    main(**vars(parser.parse_args()))
