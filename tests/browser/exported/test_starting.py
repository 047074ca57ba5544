"""An engine that is slow to start, or cannot."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.axe import NEEDS_AXE, Audit
from tests.browser.exported.visits import arrive, is_kept
from tests.browser.layout import layout_faults
from tests.export.sites import site_on_our_clock

pytestmark = pytest.mark.asyncio(loop_scope="session")

CRASHED = "Last time the game never finished starting."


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
async def test_a_download_that_fails_says_so_and_goes_on_when_the_network_is_back(
    host, new_player, file, bytes_sent
):
    whole = site_on_our_clock(server="https://cards.example/")
    path = next(each for each in whole if each.endswith(file))
    host.files = whole | {path: whole[path][:bytes_sent] or None}
    ann = await new_player()
    await ann.go()
    await ann.sees("The download stopped.")
    await expect(ann.page.locator(".ready-offline")).to_be_empty()
    host.files = whole
    await (await ann.page.context.new_cdp_session(ann.page)).send("Network.clearBrowserCache")
    await ann.page.evaluate("dispatchEvent(new Event('online'))")
    await is_kept(ann)
    ann.errors.clear()


@pytest.mark.parametrize("error", [b"RangeError('Out of memory')", b"TypeError('No such import')"])
async def test_an_engine_that_cannot_run_says_so_and_points_to_the_server(host, new_player, error):
    refusal = b"WebAssembly.instantiateStreaming = async () => { throw new %b }" % error
    host.files = site_on_our_clock(refusal, server="https://cards.example/")
    ann = await new_player()
    await ann.go()
    await ann.sees("The game could not start on this device.")
    await ann.sees("Play on the server")
    ann.errors.clear()


async def test_a_start_that_killed_the_page_is_not_tried_again_until_asked(host, new_player):
    host.held = held = asyncio.Event()
    killed = await new_player()
    await killed.go()
    await killed.page.wait_for_function("() => localStorage['flashdown.exported.starting']")
    ann = await new_player(storage_state=await killed.page.context.storage_state())
    await killed.page.close()
    held.set()
    await ann.go()
    await ann.sees(CRASHED)
    await ann.sees("flashdown serve")
    assert ann.page.workers == []
    await ann.tap("Try again")
    await is_kept(ann)


async def test_a_reload_or_a_second_tab_during_the_start_is_no_crash(host, new_player):
    host.held = held = asyncio.Event()
    ann = await new_player()
    await ann.go()
    await ann.sees("Downloading the game")
    await ann.page.reload()
    await ann.sees("Downloading the game")
    other = await new_player(beside=ann)
    await other.go()
    await other.sees("Downloading the game")
    held.set()
    await is_kept(other)


async def test_an_old_browser_is_told_and_fetches_no_engine(host, new_player):
    ann = await new_player(script="delete window.DecompressionStream")
    await ann.go()
    await ann.sees("iOS 16.4 or later")
    await ann.sees("flashdown serve")
    assert not [path for path in host.asked if path.startswith("engine-")]


@NEEDS_AXE
async def test_its_own_screens_pass_axe_and_fit_a_small_phone(host, new_player):
    host.held = held = asyncio.Event()
    ann, audit = await new_player((320, 568), locale="de", script="navigator.standalone = false"), Audit()

    async def check(player, words):
        await audit(player, words)
        assert await layout_faults(player, scrolls=True) == []

    await ann.go()
    await check(ann, "geladen")
    await ann.touch(ann.page.locator(".game-button").first)
    await audit(ann, "Abbrechen")
    await ann.key("Escape")
    held.set()
    await expect((await arrive(ann)).page.locator(".ready-offline")).to_have_text("Offline bereit")
    await check(ann, "Offline bereit")
    await ann.touch(ann.page.locator(".panel:not(.sharing, .coming-back) > .button:not(.small)"))
    await check(ann, "flashdown serve")
    old = await new_player((320, 568), script="delete window.DecompressionStream")
    await old.go()
    await check(old, "iOS 16.4")
    audit.passes()
