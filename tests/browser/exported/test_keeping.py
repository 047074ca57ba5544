"""Nothing is lost: tabs, storage that fails, old tables, and updates that are not whole."""

import asyncio

import pytest
from playwright.async_api import expect

from flashdown.table import timing
from tests.browser.autoplay import finish_round
from tests.browser.exported.visits import arrive, in_database, install_update, is_kept, play, reload
from tests.export.sites import site_on_our_clock
from tests.export.storage import STORAGE_FAILS, set_full

pytestmark = pytest.mark.asyncio(loop_scope="session")

UNSAVED = "This game is not being saved"
_BLOCKED = """
const refuse = () => { throw new DOMException("", "SecurityError") };
IDBFactory.prototype.open = refuse;
LockManager.prototype.request = LockManager.prototype.query = async () => refuse();
if (self.document) {
  ServiceWorkerContainer.prototype.register = async () => refuse();
  for (const shelf of ["localStorage", "sessionStorage"]) Object.defineProperty(self, shelf, { get: refuse });
}
"""
_INSTALLING = "async () => Boolean((await navigator.serviceWorker.getRegistration())?.installing)"
_NOTE_REQUEST = "navigator.storage.persist = async () => (window.askedToPersist = true)"


async def test_a_closed_tab_comes_back_paused(server, new_player):
    ann = await arrive(await new_player(script=_NOTE_REQUEST))
    await play(ann, "Play Flash")
    assert await ann.page.evaluate("window.askedToPersist")
    await server.pass_time(timing.COUNT_IN + 5000)
    cards = await ann.cards()
    again = await new_player(beside=ann)
    await ann.page.close()
    await arrive(again)
    await again.touch(again.page.locator(".your-games .button"))
    await again.sees("Paused")
    await again.tap("Resume")
    await server.pass_time(timing.COUNT_IN)
    assert await again.cards() == cards


@pytest.mark.everywhere
async def test_the_newest_tab_takes_a_table_and_the_other_can_take_it_back(server, ann, new_player):
    await play(ann, "Play Classic")
    server.page = None
    other = await new_player(beside=ann)
    await other.page.goto(ann.page.url)
    await other.sees("Paused")
    await ann.sees("This game is now open in another window.")
    await ann.touch(ann.page.locator(".name-form .primary"))
    await ann.sees("Paused")
    await other.sees("This game is now open in another window.")


@pytest.mark.everywhere
async def test_play_goes_on_in_full_storage_and_is_all_saved_once_there_is_room(host, server, new_player):
    host.files = site_on_our_clock(STORAGE_FAILS, hand_size=3, target=500)
    ann = await arrive(await new_player())
    await play(ann, "Play Classic")
    await set_full(ann.page, True)
    await finish_round(server, [ann])
    await ann.sees(UNSAVED)
    await ann.tap("Close")
    await set_full(ann.page, False)
    await play(ann, "Next round")
    await server.pass_time(timing.COUNT_IN)
    seats = await ann.page.locator(".seat").all_text_contents()
    await reload(ann)
    await expect(ann.page.locator(".seat")).to_have_text(seats)


@pytest.mark.everywhere
async def test_play_goes_on_where_all_storage_is_blocked(host, server, new_player):
    host.files = site_on_our_clock(_BLOCKED.encode(), hand_size=3)
    ann = await arrive(await new_player(script=_BLOCKED))
    await play(ann, "Play Classic")
    await ann.sees(UNSAVED)
    await ann.tap("Close")
    await finish_round(server, [ann])
    await ann.tap("Home")
    await ann.sees("Not ready offline yet.")


@pytest.mark.everywhere
async def test_a_table_from_a_newer_version_or_from_elsewhere_says_so(ann):
    await play(ann, "Play Classic")
    newer = """(entries) => { entries.openCursor().onsuccess = ({ target: { result } }) => {
      result.update(JSON.stringify({ ...JSON.parse(result.value), version: 99 }));
    } }"""
    await in_database(ann, newer)
    await reload(ann)
    await ann.sees("saved by a newer Flashdown")
    await ann.go("#XXXXX")
    await ann.sees("This browser has no such game.")


@pytest.mark.everywhere
async def test_a_servers_games_on_the_same_origin_are_left_alone(new_player):
    theirs = '{"CDFHJ":{"code":"CDFHJ","at":1,"kind":"table","players":[]}}'
    ann = await arrive(await new_player(script=f"localStorage['flashdown.games'] ??= '{theirs}'"))
    await expect(ann.page.locator(".games-panel")).to_be_hidden()
    await play(ann, "Play Classic")
    assert await ann.page.evaluate("localStorage['flashdown.games']") == theirs


async def test_an_update_that_is_not_whole_is_never_taken(host, ann):
    await is_kept(ann)
    version = await ann.page.locator("script").first.get_attribute("src")
    files = site_on_our_clock(server="https://cards.example/")
    files[next(path for path in files if path.endswith("/main.js"))] = b"<h1>Not found</h1>"
    assert await install_update(ann, host, files) == "redundant"
    await host.stop()
    await arrive(ann)
    assert await ann.page.locator("script").first.get_attribute("src") == version
    await play(ann, "Play Flash")


@pytest.mark.everywhere
async def test_a_table_that_could_not_be_stored_is_stored_with_the_next(host, server, new_player):
    host.files = site_on_our_clock(STORAGE_FAILS)
    ann = await arrive(await new_player())
    await set_full(ann.page, True)
    await play(ann, "Play Classic")
    first = ann.page.url
    await ann.page.go_back()
    await set_full(ann.page, False)
    await play(ann, "Play Showdown")
    await expect(ann.page.locator(".not-saving")).to_have_count(0)
    await ann.page.goto(first)
    await reload(ann)
    await ann.sees("Paused")


@pytest.mark.everywhere
async def test_games_are_found_again_though_local_storage_is_full(new_player):
    full = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
    ann = await arrive(await new_player(script=full))
    await play(ann, "Play Classic")
    await in_database(ann, "() => {}")  # It waits its turn behind the page's own writes.
    await arrive(ann)
    await ann.touch(ann.page.locator(".your-games .button"))
    await ann.sees("Paused")


@pytest.mark.everywhere
async def test_a_second_writer_is_refused_and_the_table_is_read_afresh(server, ann):
    await play(ann, "Play Classic")
    halt = """(entries, written) => { entries.getAllKeys().onsuccess = ({ target: { result: keys } }) => {
      entries.add('{"type":"halted","paused":true,"by":"Elsewhere"}', [keys[0][0], keys.length]);
      written.put(1, keys[0][0]);
    } }"""
    await in_database(ann, halt)
    await ann.tap("Pause")
    await ann.sees("Elsewhere paused the game.")


@pytest.mark.everywhere
async def test_an_emptied_cache_is_filled_again_before_home_says_ready_offline(host, ann):
    await is_kept(ann)
    await ann.page.evaluate(
        "async () => Promise.all((await caches.keys()).map((name) => caches.delete(name)))"
    )
    await arrive(ann)
    await is_kept(ann)
    await host.stop()
    await play(await arrive(ann), "Play Flash")


@pytest.mark.parametrize("told", [True, False])
@pytest.mark.everywhere
async def test_a_first_download_that_fails_is_tried_again(host, new_player, told):
    """A browser is not told that it is back online if it never left its Wi-Fi."""
    licences = host.files.pop("licences.txt")
    ann = await new_player()
    await ann.page.clock.install()
    await arrive(ann)
    await host.until_asked("licences.txt")
    while await ann.page.evaluate(_INSTALLING):
        await ann.page.evaluate("new Promise(requestAnimationFrame)")
    await ann.sees("Not ready offline yet.")
    host.files["licences.txt"] = licences
    await (
        ann.page.evaluate("dispatchEvent(new Event('online'))") if told else ann.page.clock.run_for(15_000)
    )
    await is_kept(ann)


@pytest.mark.everywhere
async def test_a_first_download_that_goes_silent_near_its_end_is_tried_again(host, new_player):
    times_out = b"""const late = new AbortController();
    AbortSignal.timeout = () => late.signal;
    new BroadcastChannel("late").onmessage = () => late.abort();"""
    host.files["service-worker.js"] = times_out + host.files["service-worker.js"]
    host.cut = ("licences.txt", never := asyncio.Event())
    ann = await arrive(await new_player())
    await host.until_asked("licences.txt")
    host.cut = None
    await ann.page.evaluate("new BroadcastChannel('late').postMessage(1), dispatchEvent(new Event('online'))")
    await is_kept(ann)
    never.set()


@pytest.mark.everywhere
async def test_the_spare_copy_outlives_local_storage_that_is_lost_under_an_open_page(ann):
    await play(ann, "Play Classic")
    await ann.page.go_back()
    await in_database(ann, "() => {}")
    await ann.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    await play(ann, "Play Showdown")
    await in_database(ann, "() => {}")
    await arrive(ann)
    await ann.touch(ann.page.locator(".your-games .button", has_text="Classic"))
    await ann.sees("Paused")


@pytest.mark.everywhere
async def test_an_update_waits_while_another_tab_is_typing_names(host, server, ann, new_player):
    await is_kept(ann)
    await ann.tap("Pass and play")
    await ann.page.get_by_role("textbox").first.fill("Gran")
    host.files, server.page = site_on_our_clock(server="https://cards.example/"), None
    other = await new_player(beside=ann)
    await other.go()
    while not await other.page.evaluate("async () => Boolean((await navigator.serviceWorker.ready).waiting)"):
        await other.page.evaluate("new Promise(requestAnimationFrame)")
    await is_kept(other)
    await expect(ann.page.get_by_role("textbox").first).to_have_value("Gran")
    async with other.page.expect_navigation():
        await ann.page.close()
