"""No warning is hidden by what lies over the screen, and none hides a control."""

import pytest
from playwright.async_api import expect

from tests.browser.axe import NEEDS_AXE, Audit
from tests.browser.browsers import IN_STEP
from tests.browser.layout import layout_faults
from tests.browser.line import LINE
from tests.browser.units import open_unit

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIZES = [(320, 568), (390, 844), (844, 390), (1920, 1080)]
HANDS = {"Ann": "r1 r2 r3", "Bob": "g1 g2"}

_FAULTS = """(strip) => {
  const faults = [];
  const { left, right, top, bottom } = strip.getBoundingClientRect();
  const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  if (!strip.contains(onTop)) faults.push("hidden");
  const within = document.querySelector("dialog[open]") ?? document;
  for (const each of within.querySelectorAll("button, input, select")) {
    const shown = each.checkVisibility({ visibilityProperty: true }) && !strip.contains(each);
    if (shown && each.getBoundingClientRect().top < bottom) faults.push(`covers ${each.ariaLabel}`);
  }
  return faults;
}"""


async def warns(player, words, sizes=SIZES):
    strip = player.page.locator(".warnings")
    await expect(strip.get_by_text(words)).to_be_visible()
    for size in sizes:
        await player.resize(size)
        faults = await layout_faults(player, scrolls=not await player.page.locator(".table, .unit").count())
        assert faults + await strip.evaluate(_FAULTS) == [], size


@NEEDS_AXE
async def test_a_lost_connection_is_told_over_a_unit_and_each_of_its_pages(new_player):
    screen, audit = await open_unit(new_player, "Flash unit", (1, 2), script=LINE), Audit()
    await screen.page.evaluate("line.cut()")
    await warns(screen, "No connection.")
    for page in ("How to play", "Scores"):
        await screen.tap(page)
        await warns(screen, "No connection.")
        await audit(screen, "No connection.")
        await screen.tap("Close")
    await warns(screen, "No connection.", SIZES[:1])
    await audit(screen, "No connection.")
    await screen.tap("Home")
    await expect(screen.page.locator(".warnings")).to_have_count(0)
    audit.passes()


async def test_a_full_disk_is_told_over_the_table_and_its_menu(server, sit_down):
    (ann,) = await sit_down(HANDS, 1)
    server.store.full = True
    await ann.tap("red 1")
    await warns(ann, "its disk may be full")
    await ann.tap("Menu")
    await expect(ann.button("Close")).to_be_visible()
    assert await ann.page.locator(".warnings").evaluate(_FAULTS) == []


async def test_a_lost_connection_is_told_over_the_sheet_and_its_menu(sit_down):
    (ann,) = await sit_down({"Ann": "r1", "easy": "g1 g2"}, player={"script": LINE}, edition="classic")
    await ann.tap("red 1")
    await expect(ann.page.locator(".sheet")).to_be_visible()
    await ann.page.evaluate("line.cut()")
    await warns(ann, "No connection.")
    await ann.tap("Menu")
    assert await ann.page.locator(".warnings").evaluate(_FAULTS) == []


@NEEDS_AXE
async def test_the_menu_hides_neither_a_refusal_nor_that_a_bot_is_about_to_move(server, sit_down):
    (ann, _), audit = await sit_down(HANDS, player=IN_STEP, edition="classic", idle_seconds=30), Audit()
    strip = ann.page.locator(".warnings")
    await ann.tap("Menu", "UNO!")
    refusal = await ann.page.locator(".wanted").inner_text()
    await expect(strip).to_have_text(refusal)
    await audit(ann, refusal)
    await ann.tap("Close", "Menu")
    await expect(strip).to_be_hidden()
    await server.pass_time(21_500)
    await expect(strip).to_have_text("Still there? A bot moves for you in 9 s.")
    assert await strip.evaluate(_FAULTS) == []
    await audit(ann, "Still there?")
    await ann.tap("Close")
    await expect(strip).to_be_hidden()
    audit.passes()


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_move_is_asked_for_again_only_if_it_was_lost(server, sit_down, arrives):
    (ann,) = await sit_down({"Ann": "r1 r2 r3", "easy": "g1 g2"}, player={"script": LINE})
    await ann.page.evaluate("line.losesAnswers = true" if arrives else "line.deaf = true")
    await ann.tap("red 1")
    await ann.page.evaluate("line.cut()")
    await ann.sees("No connection.")
    await ann.page.evaluate("line.mend()")
    await ann.sees("Paused")
    await expect(ann.page.locator(".seat-count").first).to_have_text("2" if arrives else "3")
    asked = await ann.page.locator(".warnings").get_by_text("If your move is missing").count()
    assert asked == (not arrives)
