"""A page that opens with little, and says what is wrong when it cannot."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.line import LINE
from tests.browser.player import COUNT_FETCHES
from tests.table.harness import CODE, record_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

_END_THE_WAIT = "document.querySelector('.later').getAnimations().forEach((each) => each.finish())"


async def failing(player, pattern, times=None):
    await player.page.route(pattern, lambda route: route.abort(), times=times)


def forgive_failed_fetches(player):
    player.errors[:] = [each for each in player.errors if "ERR_FAILED" not in each]


async def test_the_socket_opens_before_the_scripts_have_come_and_is_the_only_one(server, new_player):
    server.store.records[CODE] = record_of({"Ann": "r1", "easy": "g1"})
    guest, held, sockets = await new_player(), asyncio.Queue(), []
    guest.page.on("websocket", lambda socket: sockets.append(socket))
    await guest.page.route("**/main.js", lambda route: held.put_nowait(route))
    await guest.page.goto(server.url + CODE.lower(), wait_until="commit")
    await guest.page.wait_for_function("() => window.earlySocket?.readyState === WebSocket.OPEN")
    await (await held.get()).continue_()
    await guest.sees("Join Ann for Flash")
    assert len(sockets) == 1


async def test_a_second_visit_asks_only_for_the_page(server, new_player):
    ann = await new_player(script=COUNT_FETCHES)
    await ann.go()
    await ann.until_idle()
    await ann.go("healthz")
    await ann.go()
    await ann.page.wait_for_load_state("networkidle")
    fetched = "performance.getEntriesByType('resource').map((each) => each.transferSize)"
    assert set(await ann.page.evaluate(fetched)) == {0}


@pytest.mark.parametrize("file", ["main.js", "style.css"])
async def test_one_failed_fetch_is_made_good(server, new_player, file):
    server.store.records[CODE] = record_of({"Ann": "r1", "easy": "g1"})
    ann = await new_player(script=f"localStorage['flashdown.seat.{CODE}'] = '\"Ann\"'")
    await failing(ann, f"**/{file}", times=1)
    await ann.page.goto(server.url + CODE, wait_until="commit")
    await expect(ann.page.locator(".cover")).to_be_visible()
    await expect(ann.page.locator(".table")).to_have_css("display", "grid")
    forgive_failed_fetches(ann)


async def test_a_fetch_that_keeps_failing_is_explained_in_the_readers_language(server, new_player):
    ann = await new_player(locale="de")
    await failing(ann, "**/main.js")
    await ann.page.goto(server.url, wait_until="commit")
    await ann.sees("Ein Teil des Spiels konnte nicht geladen werden.")
    await ann.page.unroute("**/main.js")
    await ann.page.get_by_role("link", name="Noch einmal versuchen").click()
    await expect(ann.page.locator(".home")).to_be_visible()
    forgive_failed_fetches(ann)


async def test_with_no_script_at_all_the_logo_still_gets_advice(new_player):
    ann = await new_player()
    await failing(ann, "**/boot.js")
    await ann.go()
    await ann.page.evaluate(_END_THE_WAIT)
    await ann.sees("Flashdown has not loaded.")
    forgive_failed_fetches(ann)


async def test_a_browser_that_is_too_old_is_told_so(new_player):
    ann = await new_player(script="CSS.supports = (what) => !what.includes('container')")
    await ann.go()
    await ann.sees("This browser is too old for Flashdown.")
    await expect(ann.page.locator(".home")).to_have_count(0)


async def test_finding_the_table_gives_advice_after_a_while(new_player):
    ann = await new_player(script="window.WebSocket = class { static OPEN = 1; close() {} }")
    await ann.go(CODE)
    await ann.sees("Finding the table")
    assert await ann.page.evaluate("document.querySelector('.later').getAnimations().length") == 1
    await ann.page.evaluate(_END_THE_WAIT)
    await ann.sees("try the link in Chrome or Firefox")


async def test_the_join_form_says_that_there_is_no_connection_only_while_there_is_none(server, new_player):
    server.store.records[CODE] = record_of({"Ann": "r1", "easy": "g1"})
    guest = await new_player(script=LINE)
    await guest.go(CODE)
    await guest.page.get_by_label("Your name").fill("Bo")
    await guest.page.evaluate("window.line.cut()")
    await guest.button("Join").click()
    await guest.sees("There is no connection")
    await guest.page.evaluate("window.line.mend()")
    await expect(guest.page.get_by_text("There is no connection")).to_have_count(0)
    await expect(guest.page.get_by_label("Your name")).to_have_value("Bo")


async def test_a_table_that_is_made_late_drags_nobody_from_another_screen(server, new_player):
    ann, held = await new_player(script=COUNT_FETCHES), asyncio.Queue()
    await ann.page.route("**/api/tables", lambda route: held.put_nowait(route))
    await ann.go()
    await ann.tap("Play Flash", "Use real cards")
    await (await held.get()).continue_()
    await ann.until_idle()
    await ann.sees("Attack launcher")
