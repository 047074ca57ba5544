"""An engine that is slow to start, or cannot."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.axe import NEEDS_AXE, Audit
from tests.browser.exported.visits import arrive, is_kept
from tests.browser.layout import layout_faults
from tests.export.sites import site_on_our_clock, site_with_another_engine

pytestmark = pytest.mark.asyncio(loop_scope="session")

CRASHED = "Last time the game never finished starting."
CUT = "The download stopped."
# In the worker.
_NOTE_COMPILING = b"""const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (...what) => (console.log("compiling"), instantiateStreaming(...what))"""
_NEVER_STARTS = b"""WebAssembly.instantiateStreaming = async (wasm) => {
  await (await wasm).arrayBuffer();
  await new Promise(() => {});
}"""


async def test_home_comes_first_and_an_early_tap_waits_with_progress(host, new_player):
    host.held = held = asyncio.Event()
    ann = await new_player()
    await ann.go()
    await ann.tap("Play Showdown")
    bar = ann.page.locator("dialog progress")
    await ann.page.wait_for_function("(bar) => bar.value > 0", arg=await bar.element_handle())
    assert await bar.evaluate("(bar) => bar.value") < 0.6
    await ann.tap("Cancel", "Play Flash")
    held.set()
    await expect(ann.page.locator(".table[data-edition=flash]")).to_be_visible()


@pytest.mark.parametrize(
    ("file", "bytes_sent"),
    [("wasm.bin", 0), ("wasm.bin", 99_999), ("stdlib.bin", 9_999), ("loader.js", 0), ("export/worker.js", 0)],
)
@pytest.mark.everywhere
async def test_a_download_that_fails_says_so_and_goes_on_when_the_network_is_back(
    host, new_player, file, bytes_sent
):
    whole = site_on_our_clock(server="https://cards.example/")
    path = next(each for each in whole if each.endswith(file))
    host.files = whole | {path: whole[path][:bytes_sent] or None}
    ann = await new_player()
    await ann.go()
    await ann.sees(CUT)
    await expect(ann.page.locator(".ready-offline")).to_be_empty()
    host.files = whole
    await (await ann.page.context.new_cdp_session(ann.page)).send("Network.clearBrowserCache")
    await ann.page.evaluate("dispatchEvent(new Event('online'))")
    await is_kept(ann)
    ann.errors.clear()


@pytest.mark.parametrize("file", ["game.bin", "stdlib.bin", "wasm.bin", "pyodide-lock.json"])
@pytest.mark.everywhere
async def test_a_download_that_is_cut_once_pyodide_has_begun_says_so(host, new_player, file):
    host.files, host.cut = site_on_our_clock(_NOTE_COMPILING), (file, now := asyncio.Event())
    ann = await new_player()
    async with ann.page.expect_console_message(lambda message: message.text == "compiling"):
        await ann.go()
    await host.until_asked(file)
    host.cut = None
    now.set()
    await ann.sees(CUT)
    await ann.tap("Try again")
    await is_kept(ann)
    ann.errors.clear()


@pytest.mark.everywhere
async def test_a_newer_export_takes_the_place_of_one_that_is_being_downloaded(host, new_player):
    host.held = held = asyncio.Event()
    ann = await new_player()
    await ann.go()
    await ann.sees("Downloading the game")
    host.files = site_with_another_engine()
    held.set()
    await is_kept(ann)
    ann.errors.clear()


@pytest.mark.everywhere
async def test_a_newer_export_takes_the_place_of_one_whose_download_has_stopped(host, new_player):
    host.held = held = asyncio.Event()
    ann = await new_player()
    await ann.go()
    host.files = {path: body for path, body in host.files.items() if not path.endswith("wasm.bin")}
    # The page looks for a newer export as the download stops, and would reload by itself if it found one.
    async with ann.page.expect_response(host.url):
        held.set()
    await ann.sees(CUT)
    host.files = site_with_another_engine()
    await ann.tap("Try again")
    await is_kept(ann)
    ann.errors.clear()


@pytest.mark.parametrize("lost", ["wasm.bin", "/main.js"])
@pytest.mark.everywhere
async def test_a_kept_site_that_has_lost_a_file_gives_way_to_a_newer_export(host, ann, new_player, lost):
    await is_kept(ann)
    lose = """async (lost) => {
      const cache = await caches.open((await caches.keys())[0]);
      for (const file of await cache.keys()) if (file.url.endsWith(lost)) await cache.delete(file);
      window.updated = new Promise((go) => (navigator.serviceWorker.oncontrollerchange = () => go()));
    }"""
    await ann.go("licences.txt")
    await ann.page.evaluate(lose, lost)
    await (await ann.page.context.new_cdp_session(ann.page)).send("Network.clearBrowserCache")
    host.files, ann.server.page = site_with_another_engine(), None
    stuck = await new_player(beside=ann)
    await stuck.go("#CDFHJ")  # At a table, a tab is not idle.
    await asyncio.wait_for(ann.page.evaluate("updated"), 20)
    await stuck.sees("This browser has no such game.")
    await ann.go("#CDFHJ")
    await ann.sees("This browser has no such game.")
    await stuck.page.close()
    stuck.errors.clear()


@pytest.mark.parametrize("error", [b"RangeError('Out of memory')", b"TypeError('No such import')"])
@pytest.mark.everywhere
async def test_an_engine_that_cannot_run_says_so_and_points_to_the_server(host, new_player, error):
    refusal = b"WebAssembly.instantiateStreaming = async () => { throw new %b }" % error
    host.files = site_on_our_clock(refusal, server="https://cards.example/")
    ann = await new_player()
    await ann.go()
    await ann.sees("The game could not start on this device.")
    await ann.sees("Play on the server")
    ann.errors.clear()


@pytest.mark.everywhere
async def test_a_start_that_killed_the_page_is_not_tried_again_until_asked(host, new_player):
    whole, host.files = host.files, site_on_our_clock(_NEVER_STARTS)
    killed = await new_player()
    await killed.go()
    await killed.page.wait_for_function("() => localStorage['flashdown.exported.starting']")
    ann = await new_player(storage_state=await killed.page.context.storage_state())
    await killed.page.close()
    host.files = whole
    await ann.go()
    await ann.sees(CRASHED)
    await ann.sees("flashdown serve")
    assert ann.page.workers == []
    await ann.tap("Try again")
    await is_kept(ann)


@pytest.mark.everywhere
async def test_a_browser_that_is_closed_during_the_download_just_goes_on(host, new_player):
    host.held = held = asyncio.Event()
    closed = await new_player()
    await closed.go()
    await closed.page.wait_for_function("() => document.querySelector('progress')?.value > 0")
    ann = await new_player(storage_state=await closed.page.context.storage_state())
    await closed.page.close()
    held.set()
    await ann.go()
    await is_kept(ann)


@pytest.mark.everywhere
async def test_a_reload_or_a_second_tab_during_the_start_is_no_crash(host, new_player):
    host.files = site_on_our_clock(_NEVER_STARTS)
    ann = await new_player()
    await ann.go()
    await ann.sees("Starting the game")
    await ann.page.reload()
    await ann.sees("Starting the game")
    other = await new_player(beside=ann)
    await other.go()
    await other.sees("Starting the game")


async def test_an_old_browser_is_told_and_fetches_no_engine(host, new_player):
    ann = await new_player(script="delete window.DecompressionStream")
    await ann.go()
    await ann.sees("iOS 16.4 or later")
    await ann.sees("flashdown serve")
    assert not [path for path in host.asked if path.startswith("engine-")]


@NEEDS_AXE
@pytest.mark.everywhere
async def test_its_own_screens_pass_axe_and_fit_a_small_phone(host, new_player):
    host.held = held = asyncio.Event()
    ann, audit = await new_player((320, 568), locale="de", script="navigator.standalone = false"), Audit()

    async def check(player, words):
        await audit(player, words)
        assert await layout_faults(player, scrolls=True) == []

    await ann.go()
    await check(ann, "geladen")
    await ann.touch(ann.page.locator(".game-button").first)
    await ann.decline_lesson()
    await audit(ann, "Abbrechen")
    await ann.key("Escape")
    held.set()
    await expect((await arrive(ann)).page.locator(".ready-offline")).to_have_text("Offline bereit")
    await check(ann, "Offline bereit")
    await ann.touch(ann.page.locator(".home .friends"))
    await check(ann, "Tablet oder Laptop")
    old = await new_player((320, 568), script="delete window.DecompressionStream")
    await old.go()
    await check(old, "iOS 16.4")
    audit.passes()
