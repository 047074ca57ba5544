"""Home's few controls, the lesson that a first game offers, and the deal of the day."""

import json

import pytest
from playwright.async_api import expect

from flashdown.table import timing
from tests.browser.autoplay import finish_round
from tests.browser.player import LAPTOP
from tests.browser.units import open_unit

pytestmark = pytest.mark.asyncio(loop_scope="session")

MAIN_WAYS = ("Play with friends", "Play Flash", "Play Showdown", "Use real cards")


def controls(player):
    return player.page.locator("button, input, select, summary, a").filter(visible=True)


async def test_a_first_visit_has_ten_controls_at_most_and_a_big_screen_leads_with_the_tv(new_player):
    ann = await new_player((320, 568))
    await ann.go()
    for name in MAIN_WAYS:
        await expect(ann.button(name)).to_be_in_viewport(ratio=1)
    await expect(controls(ann).first).to_have_accessible_name("Play with friends")
    assert await controls(ann).count() <= 10
    await ann.resize(LAPTOP)
    await expect(controls(ann).first).to_have_accessible_name("Use this screen as the TV")
    assert await controls(ann).count() <= 10


async def test_a_first_game_offers_its_lesson_once_and_is_relaxed(server, new_player):
    ann = await new_player()
    await ann.go()
    await ann.touch(ann.button("Play Flash"))
    await ann.tap("Learn Flash")
    await expect(ann.page.locator(".seat")).to_have_count(2)
    await ann.page.go_back()
    assert await ann.page.evaluate("history.state") is None
    await ann.touch(ann.button("Play Flash"))
    await expect(ann.page.locator(".seat")).to_have_count(3)
    settings = json.loads([*server.store.records.values()][-1][1])["settings"]
    assert (settings["rules"]["turn_seconds"], settings["forgive_press"]) == (10, True)
    await ann.go()
    await ann.touch(ann.button("Play Showdown"))
    await ann.sees("New to Showdown?")


async def test_the_flash_unit_starts_at_the_relaxed_clock(new_player):
    screen = await open_unit(new_player, "Flash unit")
    await expect(screen.page.get_by_role("radio", name="10 s")).to_be_checked()


async def test_a_host_who_chose_relaxed_before_it_forgave_a_press_still_has_it(new_player):
    stored = json.dumps({"rules": {"edition": "flash", "target": 200, "turn_seconds": 10}, "idle_seconds": 0})
    ann = await new_player(script=f"localStorage['flashdown.settings'] ??= '{stored}'")
    await ann.host("Ann")
    await ann.sees("Relaxed")


async def test_the_deal_of_the_day_is_shared_resumed_counted_once_and_renewed_at_midnight(server, new_player):
    child = """localStorage["flashdown.help"] = '"child"'"""
    players = ann, bob = await new_player(), await new_player(script=child)
    for player in players:
        await player.page.clock.set_fixed_time("2027-03-05T23:59:00")
        await player.go()
        await player.tap("Deal of the day", "Play Flash")
        await expect(player.hand).to_have_count(7)
    assert await ann.cards() == await bob.cards()
    await expect(bob.page.locator(".table[data-easy]")).to_be_visible()
    await bob.go()
    await bob.tap("Deal of the day", "Carry on")
    await bob.sees("The game waited for you.")
    assert len(server.store.records) == 2
    await bob.go()
    await bob.tap("Deal of the day", "Start again")
    await expect(bob.hand).to_have_count(7)
    await bob.go()
    await expect(bob.page.locator(".your-games > *")).to_have_count(1)
    await bob.go("healthz")

    await server.pass_time(timing.COUNT_IN)
    await finish_round(server, [ann])
    shown = ann.page.locator(".daily-result code")
    await expect(shown).to_contain_text("🟩")
    await ann.page.evaluate("addEventListener('copy', () => (window.copied = String(getSelection())))")
    await ann.tap("Copy your result")
    first, *_, last = (await ann.page.evaluate("copied")).splitlines()
    assert (first[:23], last) == ("Flashdown 2027-03-05 · ", "🔥 1 day in a row")

    await ann.tap("Home", "Deal of the day")
    await ann.sees("Play it again")
    await ann.page.clock.set_fixed_time("2027-03-06T00:00:01")
    await expect(ann.page.locator(".calendar-leaf")).to_have_text("March 6")
    await ann.sees("Play Showdown")
    await ann.sees("1 day in a row")
