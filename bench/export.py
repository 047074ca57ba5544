"""What the exported app downloads, and how soon it is ready, beside bare Pyodide.

    .venv/bin/python -m bench.export [--runs N]

Chromium visits a host on loopback that compresses text. Each time runs from the start of the navigation.
Ours ends when a game can be made, and bare Pyodide's when `loadPyodide` returns in a worker.
Later visits alternate between the two, each in a new tab, and come from the browser's own storage.
"""

import argparse
import asyncio
import gzip
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.async_api import async_playwright

from flashdown.export.downloads import PYODIDE, cache_folder, unpack
from scripts.chromium import find_chromium
from tests.browser.browsers import QUIET
from tests.export.ports import module_url
from tests.export.sites import Host, real_site

_WATCH = """window.times = new Promise((resolve) => {
  let home;
  new MutationObserver(() => {
    home ??= document.querySelector(".home") ? performance.now() : undefined;
    if (document.querySelector(".starting[hidden]")) resolve([home, performance.now()]);
  }).observe(document, { subtree: true, childList: true, attributes: true });
})"""
_BARE_PAGE = b"""<script>
window.times = new Promise((resolve) => {
  const worker = new Worker(`worker.js${location.search}`, { type: "module" });
  worker.onmessage = ({ data }) => resolve([data, performance.now()]);
});
</script>"""
# A snapshot cannot hold a library that is loaded at run time, as msgspec is. So this one has no game in it.
_BARE_WORKER = b"""
import { loadPyodide } from "./pyodide.mjs";
const kept = await caches.open("bench");
const how = {
  "?make": { _makeSnapshot: true },
  "?load": { _loadSnapshot: location.search === "?load" && (await kept.match("snapshot")).arrayBuffer() },
};
const pyodide = await loadPyodide(how[location.search]);
const snapshot = location.search === "?make" && pyodide.makeMemorySnapshot();
if (snapshot) await kept.put("snapshot", new Response(snapshot));
postMessage(snapshot.length ?? 0);
"""
_IN_OUR_PYODIDE = """async ([web, python, code]) => {
  const { exported } = await (await fetch(`${web}setup.json`)).json();
  const { startPython } = await import(python);
  const began = performance.now();
  const pyodide = await startPython(exported, () => {});
  return [performance.now() - began, ...JSON.parse(pyodide.runPython(code))];
}"""
_PLAY = """
import json, time
began = time.perf_counter()
import flashdown.worker.tables
imported = time.perf_counter() - began
from random import Random
from flashdown.rules.options import Rules
from flashdown.table.commands import Received
from flashdown.table.opening import open_table
from flashdown.table.protocol.messages import WIRE_VERSION, Hello, NewTable
from flashdown.table.protocol.settings import Settings
from flashdown.table.simulated import SimulatedTable

request = NewTable(Settings(Rules("flash", target=0)), bots=("hard",) * 4, start=True)
times = []
for seed in range(5):
    table = SimulatedTable(open_table("CDFHJ", request, Random(seed), 0)[0], Random(seed))
    table.handle(Received(1, Hello(WIRE_VERSION, screen=True)))
    while table.wake is not None:
        began = time.perf_counter()
        table.skip_to_wake()
        times.append(1000 * (time.perf_counter() - began))
json.dumps([1000 * imported, times])
"""


def bare_files():
    with TemporaryDirectory() as name:
        unpack(PYODIDE, Path(name, "pyodide"), cache_folder())
        files = {file.name: file.read_bytes() for file in Path(name, "pyodide").iterdir()}
    return files | {"index.html": _BARE_PAGE, "worker.js": _BARE_WORKER}


async def visit(context, url, until=None):
    page = await context.new_page()
    await page.goto(url, wait_until="commit")
    await page.wait_for_function("() => window.times")
    times = await page.evaluate("times")
    if until:
        await page.get_by_text(until, exact=True).wait_for()
    await page.close()
    await asyncio.sleep(1)  # For the browser to finish compiling and tidying.
    return times


def show(name, times):
    print(f"{name:<52}{median(times) / 1000:>6.2f}  ({min(times) / 1000:.2f} to {max(times) / 1000:.2f})")


async def compare(context, ours, bare, runs):
    await visit(context, ours.url, until="Ready offline")
    await visit(context, bare.url)
    needed = sum(len(gzip.compress(bare.files[path])) for path in set(bare.asked) & bare.files.keys())
    print(f"Until it is ready offline: {ours.sent / 1e6:.2f} MB. Bare Pyodide: {needed / 1e6:.2f} MB")
    print(f"On a host that compresses nothing: {sum(map(len, ours.files.values())) / 1e6:.2f} MB")
    size, _ = await visit(context, f"{bare.url}?make")
    urls = (ours.url, bare.url, f"{bare.url}?load")
    own, plain, restored = zip(
        *[[await visit(context, url) for url in urls] for _ in range(runs)], strict=True
    )
    print(f"{'seconds, at a later visit':<52}median")
    show("home shows", [home for home, _ in own])
    show("ready to play", [ready for _, ready in own])
    show("bare Pyodide", [ready for _, ready in plain])
    show(f"bare Pyodide, from a snapshot of {size / 1e6:.0f} MB", [ready for _, ready in restored])
    ratio = median(one[1] / other[1] for one, other in zip(own, plain, strict=True))
    print(f"Ready to play in {ratio:.2f} times bare Pyodide's start")


async def look_inside(context, ours):
    page = await context.new_page()
    await page.goto(ours.url + "licences.txt")
    web = next(path for path in ours.files if path.endswith("/setup.json")).removesuffix("setup.json")
    given = [ours.url + web, module_url(ours, "export/python.js"), _PLAY]
    python, imports, times = await page.evaluate(_IN_OUR_PYODIDE, given)
    print(f"Of our start, Python takes {python / 1000:.2f} s and importing the game {imports / 1000:.2f} s")
    print(f"A step of four hard bots: {median(times):.1f} ms, and {max(times):.1f} at worst of {len(times)}")


async def main(runs):
    ours, bare = Host(real_site()), Host(bare_files())
    await asyncio.gather(ours.start(), bare.start())
    async with async_playwright() as playwright:
        with TemporaryDirectory() as profile:
            how = {"executable_path": find_chromium(), "args": QUIET, "locale": "en"}
            async with await playwright.chromium.launch_persistent_context(profile, **how) as context:
                await context.add_init_script(_WATCH)
                await compare(context, ours, bare, runs)
                await look_inside(context, ours)
    await asyncio.gather(ours.stop(), bare.stop())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=7)
    asyncio.run(main(parser.parse_args().runs))
