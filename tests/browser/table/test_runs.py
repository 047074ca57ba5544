"""Several of a number, force play and even picks."""

import pytest
from playwright.async_api import expect

from tests.browser.layout import check
from tests.browser.tiers import everywhere
from tests.browser.units import open_unit

pytestmark = pytest.mark.asyncio(loop_scope="session")

HANDS = {"Ann": "r3 y3 g3 b8 b9", "Bob": "g1 g2"}


@pytest.mark.parametrize("edition", ["flash", "showdown", "attack", *everywhere("classic")])
async def test_the_next_cards_light_up_and_one_tap_stops(sit_down, edition):
    ann, _ = await sit_down(HANDS, edition=edition, multiples=True)
    await ann.tap("red 3")
    await ann.sees("Play a 3 too")
    assert await ann.cards("[data-raised]") == ["yellow 3", "green 3"]
    await expect(ann.page.locator(".control[data-due]")).to_have_accessible_name("Done")
    assert await check(ann, f"run-{edition}", [(320, 568), (844, 390), (1280, 800)]) == []
    await ann.tap("green 3", "Done")
    await expect(ann.page.locator("[data-phase=run]")).to_have_count(0)
    assert await ann.cards() == ["yellow 3", "blue 8", "blue 9"]


@pytest.mark.parametrize(("after", "left"), [(100, 4), (300, 3)])
async def test_a_quick_tap_on_the_next_card_plays_it_and_a_double_tap_does_not(server, sit_down, after, left):
    """The next card comes to lie where the last one was."""
    ann, _ = await sit_down(HANDS, multiples=True, turn_seconds=4)
    devtools = await ann.page.context.new_cdp_session(ann.page)
    began = await ann.page.evaluate("Date.now() / 1000")
    spot = None
    for name, time in (("red 3", began), ("yellow 3", began + after / 1000)):
        await ann.button(name).evaluate(
            "card => Promise.allSettled(card.getAnimations().map(each => each.finished))"
        )
        box = await ann.button(name).bounding_box()
        spot = {"x": box["x"] + (8 if spot else box["width"] / 2), "y": box["y"] + 30}
        for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
            await devtools.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": time}
            )
        await server.settle()
        await expect(ann.page.locator("[data-phase=run]")).to_be_visible()
    await expect(ann.hand).to_have_count(left)


async def test_a_drawn_card_that_fits_must_be_played(sit_down):
    ann, _ = await sit_down(HANDS, edition="classic", force_play=True, draw="r9 y1")
    await ann.tap("Draw")
    await ann.sees("It fits, so play it!")
    await expect(ann.button("Keep it")).to_be_hidden()
    assert await ann.cards("[data-raised]") == ["red 9"]


@pytest.mark.parametrize("answer", ["Even picks", "Not now"])
async def test_even_picks_are_offered_once_from_six_players(new_player, answer):
    ann = await new_player()
    await ann.host("Ann")
    await ann.tap(*["Add a bot"] * 4)
    await expect(ann.page.locator(".offer")).to_be_empty()
    await ann.tap("Add a bot")
    await ann.sees("With 6 players, someone can wait long for a turn.")
    await ann.tap(answer)
    await expect(ann.page.locator(".offer")).to_be_empty()
    await ann.reload()
    await expect(ann.page.locator(".offer")).to_be_empty()
    await expect(ann.page.locator(".rules-card", has_text="has waited a long time")).to_have_count(
        int(answer != "Not now")
    )


async def test_the_flash_unit_has_the_switch_for_even_picks(new_player):
    screen = await open_unit(new_player, "Flash unit")
    await screen.tap("How to play")
    await screen.touch(screen.page.get_by_role("switch", name="Even picks"))
    await screen.page.reload()
    await screen.tap("How to play")
    await expect(screen.page.get_by_role("switch", name="Even picks")).to_be_checked()
