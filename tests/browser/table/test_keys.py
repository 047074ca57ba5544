"""A key does what it shows. Every browser test also fails if two controls ever share one."""

import pytest
from playwright.async_api import expect

from tests.browser.layout import layout_faults
from tests.browser.player import LAPTOP
from tests.browser.tiers import everywhere
from tests.browser.units import open_unit

pytestmark = pytest.mark.asyncio(loop_scope="session")

AT_A_LAPTOP = {"size": LAPTOP}


async def test_a_shared_key_is_noticed(new_player):
    ann = await new_player(LAPTOP)
    await ann.go()
    for name in ("Play Flash", "Play Showdown"):
        await ann.button(name).evaluate("each => each.setAttribute('aria-keyshortcuts', 's')")
    await ann.sees("Play Flash")
    assert ann.errors == ["Two controls have the key s"]
    ann.errors.clear()


@pytest.mark.parametrize(
    ("key", "told"), [("1", "grows to 8"), *everywhere(("2", "challenged"), ("3", "draw 4"))]
)
async def test_with_stacking_cards_and_answers_have_their_own_digits(sit_down, key, told):
    hands = {"Ann": "wild-draw4 g1 g2", "Bob": "wild-draw4 b1 b2"}
    ann, bob = await sit_down(hands, player=AT_A_LAPTOP, edition="classic", stacking=True)
    await ann.key("1", "1")
    for name, shown in (("Wild Draw Four", "1"), ("Challenge", "2"), ("Accept", "3")):
        await expect(bob.button(name)).to_have_attribute("aria-keyshortcuts", shown)
    await bob.key(key, *(["1"] if key == "1" else []))
    await expect(bob.page.locator(".happened")).to_contain_text(told)


async def test_with_stacking_the_arrows_reach_the_card_too_and_nothing_covers_its_key(sit_down):
    hands = {"Ann": "r-draw2 g1 g2", "Bob": "b-draw2 b1 b2"}
    ann, bob = await sit_down(hands, player=AT_A_LAPTOP, edition="classic", stacking=True)
    await ann.key("1")
    for name in ("blue Draw Two", "Accept", "blue Draw Two"):
        await bob.key("ArrowRight")
        await expect(bob.button(name)).to_be_focused()
    assert await layout_faults(bob) == []


async def test_letters_typed_in_the_language_list_stay_there(sit_down):
    ann, bob = await sit_down({"Ann": "wild r2 r3", "Bob": "r6 r7 r8"}, player=AT_A_LAPTOP)
    await ann.key("3", "m")
    await ann.page.get_by_label("Language").select_option("de")
    await expect(ann.page.get_by_label("Sprache")).to_be_focused()
    await ann.key("p")
    await expect(ann.page.get_by_label("Idioma")).to_have_value("pt")
    await expect(bob.page.locator(".cover")).to_be_hidden()
    await ann.key("Escape", "p")
    await bob.sees("Ann paused the game.")


async def test_a_units_mute_button_has_its_key(new_player):
    screen = await open_unit(new_player, "Flash unit", size=LAPTOP)
    await screen.key("s")
    await expect(screen.button("Mute")).to_have_attribute("aria-pressed", "true")
