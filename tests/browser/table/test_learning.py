"""The guided rounds, the rules card, the log, hints, and what is offered after a win alone."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.autoplay import race, until_cue, until_sheet
from tests.browser.browsers import IN_STEP
from tests.browser.tiers import everywhere

pytestmark = pytest.mark.asyncio(loop_scope="session")

TAPS = {
    "Flash": "red 5, Done, Catch, Draw, blue SLAP, Start the race, SLAP!, "
    "Challenge, UNO!, green 7, Done, green 4",
    "Showdown": "red 5, Catch, Draw, blue 3 (duel for 1), Start the race, Start the race, Go!, "
    "Challenge, UNO!, green 7, green 4",
    "Attack": "red 5, " + "Press the launcher, " * 3 + "Catch, green Discard All",
}


@pytest.mark.parametrize("game", ["Flash", *everywhere(*(game for game in TAPS if game != "Flash"))])
async def test_a_guided_round_is_played_by_following_the_arrow(server, new_player, game):
    ann = await new_player(**IN_STEP)
    await ann.go()
    await ann.tap(f"Learn {game}")
    await ann.sees("Get ready…")
    await server.pass_time(3000)
    await ann.tap("green 7")
    await ann.sees("Not yet! Follow the arrow.")
    pointed, tapped, missed = ann.page.locator(":has(> .pointer)"), [], False
    while not await ann.page.locator("[data-phase=over]").count():
        assert len(tapped) < 20, tapped
        if not await pointed.count() or await ann.page.locator(".table[data-pressed]").count():
            await server.skip_ahead()
            continue
        if await pointed.get_attribute("data-racing") is not None:
            await expect(ann.status).to_contain_text("Now!")  # The arrow must not tempt a false start.
            await until_cue(server, ann)
            await server.pass_time(300 if missed else 3000)
            if not missed:
                await ann.sees("Let's try again.")
                missed = True
                continue
        tapped.append((await pointed.get_attribute("aria-label")).partition(":")[0])
        await ann.touch(pointed)
    assert ", ".join(tapped) == TAPS[game]
    await until_sheet(server, ann)
    await ann.sees("You did it!")
    await ann.tap(f"Play {game}")
    await expect(ann.page.locator(".seat")).to_have_count(3)


async def test_the_rules_card_has_the_options_in_force_and_the_log_has_the_moves(server, sit_down):
    hands = {"Ann": "r1 r2 r3", "Bob": "g4 g2"}
    ann, bob = await sit_down(hands, draw="b9 b8", turn_seconds=15, targeted=True, races="luck")
    server.dice.picks.append(1)
    await ann.tap("red 1", "Done")
    await bob.tap("Draw", "How to play")
    options = bob.page.locator(".rules-options > div")
    for option, value in {"Seconds for a turn": "15", "Races": "Luck"}.items():
        await expect(options.filter(has_text=option).locator("dd")).to_have_text(value)
    await expect(bob.page.locator(".rules-basics").last).to_contain_text("Choose your victim")
    await expect(options.filter(has_text="Biggest duel")).to_have_count(0)
    await ann.tap("Menu")
    await ann.touch(ann.page.get_by_label("Only the host pauses"))
    await expect(options.filter(has_text="Only the host pauses").locator("dd")).to_have_text("On")
    for player, lines in (
        (ann, ["Bob drew a card.", "You played red 1."]),
        (bob, ["You drew blue 9.", "Ann played red 1."]),
    ):
        await player.tap("Log")
        await expect(player.page.locator(".log li")).to_have_text([*lines, "The first card is red 5."])
    server.dice.picks.append(0)
    await bob.tap("Done")
    await expect(ann.page.locator(".drawer")).to_be_hidden()  # Her clock has started.


async def test_someone_who_forgets_to_press_gets_a_hint(server, sit_down):
    ann, _ = await sit_down({"Ann": "r1 r2 r3", "Bob": "g1 g2"}, player=IN_STEP)
    await ann.tap("red 1")
    await server.pass_time(1000)
    await expect(ann.page.locator(".pointer")).to_have_count(0)
    await server.pass_time(1000)
    await ann.sees("Don't forget: press Done!")
    await expect(ann.button("Done").locator(".pointer")).to_be_visible()
    await server.pass_time(4600)
    await ann.sees("Remember to press Done: it stops the clock.")
    await expect(ann.page.locator(".pointer")).to_have_count(0)


@pytest.mark.parametrize(
    ("offer", "seconds", "level"), [("Faster: 6 s a turn", "6", "easy"), ("Harder bots", "10", "normal")]
)
async def test_a_win_alone_offers_a_harder_game_and_the_best_reaction_is_kept(
    server, sit_down, offer, seconds, level
):
    hands = {"Ann": "r-slap r1", "easy": "g2 g3"}
    relaxed = {"turn_seconds": 10, "forgive_press": True}
    (ann,) = await sit_down(hands, player=IN_STEP, target=0, idle_seconds=0, **relaxed)
    await ann.tap("UNO!", "red SLAP", "Start the race")
    server.dice.picks.append(0)
    await race(server, (ann, 150))
    while not await ann.cards("[data-raised]"):
        await server.skip_ahead()
    await ann.tap("red 1")
    await until_sheet(server, ann)
    await ann.sees(re.compile(r"Your quickest yet: 0\.1[5-7]\ss!"))
    await ann.tap(offer)
    await ann.sees("Get ready…")
    await ann.tap("How to play")
    await ann.sees(f"Seconds for a turn{seconds}")
    await ann.tap("Table")
    await expect(ann.page.get_by_role("combobox", name="Level of")).to_have_value(level)
    await ann.go()
    await ann.tap("Your record")
    await ann.sees(re.compile(r"^0\.1[5-7]\ss$"))


async def test_a_host_on_the_smallest_phone_can_practise_without_scrolling(new_player):
    ann = await new_player((320, 568))
    await ann.host("Ann")
    for name in ("Practise a slap", "Play"):
        await expect(ann.button(name)).to_be_in_viewport(ratio=1)
