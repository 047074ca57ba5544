"""How often the truly faster player wins a race at a table that a browser hosts, beside judging by arrival.

    .venv/bin/python -m scripts.offline .venv/bin/python -m bench.friends [--tables N] [--seconds N]

The players and the slow links are those of `bench.races`. Each table has two pages of Chromium: one runs the
worker, and the other reaches it over a data channel. The host's player has no lag. The guest's is behind a
delaying proxy, which the table cannot tell from lag on the channel, since the player answers its pings.
Run `./check tests/friends` first, which fetches what this needs.
"""

import argparse
import asyncio
import subprocess
import sys
from collections import Counter
from contextlib import asynccontextmanager
from random import Random

from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import async_playwright

from bench.race_links import Link, start_proxy
from bench.race_players import DuelTable
from bench.races import print_duels, print_stalls, stalls_during
from scripts.chromium import HOW_TO_GET, find_chromium
from scripts.environment import ROOT
from tests.friends.chromium import launch
from tests.friends.network import is_closed
from tests.friends.site import open_site

FAR = (Link(100, 20), Link(300, 30))


@asynccontextmanager
async def taking_sockets():
    """Gives a port, and a queue of the sockets that pages open to it."""
    sockets, over = asyncio.Queue(), asyncio.Event()

    async def accept(request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        sockets.put_nowait(socket)
        await over.wait()
        return socket

    app = web.Application()
    app.router.add_get("/", accept)
    async with TestServer(app, host="127.0.0.1") as server:
        try:
            yield server.port, sockets
        finally:
            over.set()


def replace_screens(site):
    bundle = [ROOT / "node_modules/.bin/esbuild", ROOT / "bench/friends_page.js", "--bundle", "--format=esm"]
    (main,) = [path for path in site.host.files if path.endswith("/main.js")]
    site.host.files[main] = subprocess.check_output(bundle)


async def open_page(browser, site):
    page = await browser.new_page(bypass_csp=True)  # The site's policy allows no socket to a player.
    await page.goto(site.url)
    await page.wait_for_function("() => 'visit' in window")
    return page


async def measure(chromium, count, seconds):
    random, duels, tables = Random(1), {link: Counter() for link in FAR}, []
    async with open_site() as site, taking_sockets() as (port, sockets), async_playwright() as playwright:
        replace_screens(site)
        browser = await launch(playwright, chromium)
        for link in FAR:
            far_port = (await start_proxy(link, port, random)).sockets[0].getsockname()[1]
            for _ in range(count):
                tables.append(table := DuelTable(duels[link], random))
                host, guest = await open_page(browser, site), await open_page(browser, site)
                given = [table.request, f"ws://127.0.0.1:{port}"]
                invitation = await host.evaluate("(given) => host(...given)", given)
                await table.seat(await sockets.get())
                await guest.evaluate("(given) => visit(...given)", [invitation, f"ws://127.0.0.1:{far_port}"])
                await table.seat(await sockets.get())
        for table in tables:  # Only now, since an engine that is starting would hold the others up.
            await table.start()
        stalls = await stalls_during(seconds)
        for table in tables:
            table.stop()
    return duels, stalls


def main(count, seconds):
    if not is_closed():
        sys.exit("It runs only on a closed network. Put `python -m scripts.offline` before it.")
    duels, stalls = asyncio.run(measure(find_chromium() or sys.exit(HOW_TO_GET), count, seconds))
    print_duels("Against the host", duels)
    print_stalls(stalls)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=8, help="for each link")
    parser.add_argument("--seconds", type=int, default=120)
    given = parser.parse_args()
    main(given.tables, given.seconds)
