"""Attack: the launcher at a table, on the TV, on a screen that is passed round, and alone."""

import re

import pytest
from playwright.async_api import expect

from flashdown.rules.editions.attack import SUSPENSE
from flashdown.table import timing
from tests.browser.autoplay import finish_round, until_catch
from tests.browser.browsers import IN_STEP
from tests.browser.fingers import double_tap
from tests.browser.flights import NOTE_FLIGHTS, flights
from tests.browser.player import LAPTOP
from tests.browser.table.test_sound import SPIED_ON, Ear
from tests.browser.units import open_unit, says
from tests.table.harness import CODE

pytestmark = pytest.mark.asyncio(loop_scope="session")

LAUNCHER = "Press the launcher"
MOVING = IN_STEP | {"reduced_motion": "no-preference", "script": NOTE_FLIGHTS}


async def press(player, shot):
    player.server.dice.shots.append(shot)
    await player.tap(LAUNCHER)
    await player.server.pass_time(SUSPENSE)


async def test_a_whole_round_by_touch(server, sit_down):
    hands = {"Ann": "g4 g-hit2 g-discard-all", "easy": "g5 b1 b2 b3"}
    (ann,) = await sit_down(hands, player=IN_STEP, edition="attack", target=0)
    await expect(ann.page.locator(".control:visible")).to_have_text(["Launcher", "UNO!"])
    server.dice.shots.extend([0, 0, 2, *[0] * 20])
    await finish_round(server, [ann])
    await ann.sees("You win!")


async def test_the_suspense_and_then_a_click_or_a_spray(server, sit_down):
    ann, bob = await sit_down({"Ann": "r1 b2 b3", "Bob": "g1 g2"}, player=MOVING, edition="attack")
    server.dice.shots.extend([0, 5])
    await double_tap(ann, ann.button(LAUNCHER), across=0.5)
    await server.pass_time(SUSPENSE - 1)
    for player in (ann, bob):
        await expect(player.page.locator(".launcher[data-winding]")).to_be_attached()
        await player.sees("Will it fire…?")
    await expect(ann.page.locator("[data-raised]")).to_have_count(0)
    await server.pass_time(1)
    await ann.sees("Click! No cards for you.")
    assert await flights(ann) == ["Click!"]
    await flights(bob)

    await bob.tap("Launcher")
    await server.pass_time(SUSPENSE)
    await expect(bob.hand).to_have_count(7)
    await expect(bob.page.locator("[data-winding]")).to_have_count(0)
    assert await flights(ann) == ["+5", *["back"] * 5]
    shout, *faces = await flights(bob)
    assert (shout, len(faces), "back" in faces) == ("+5", 5, False)


async def test_it_is_heard_by_all_and_felt_by_its_player(server, sit_down):
    ann, bob = await sit_down({"Ann": "b2 b3", "Bob": "g1 g2"}, player=SPIED_ON, edition="attack")
    anns, bobs = await Ear(ann).open(), await Ear(bob).open()
    server.dice.shots.append(3)
    await ann.tap(LAUNCHER)
    assert (await anns.felt(), await bobs.felt()) == (1, 0)
    assert sum(note.startswith("sawtooth") for note, _ in await bobs.take()) > 5
    await server.pass_time(SUSPENSE)
    assert [note for note, _ in await bobs.take()].count("noise 1200") == 3
    assert await anns.felt() == 1


async def test_an_owed_press_is_made_by_a_key_or_makes_itself_and_survives_a_reload(server, sit_down):
    hands = {"Ann": "r-hit2 r2 r3", "Bob": "g1 g2"}
    ann, bob = await sit_down(hands, player=IN_STEP | {"size": LAPTOP}, edition="attack")
    server.dice.shots.extend([1, 2])
    await ann.tap("red Hit 2")
    await bob.sees("Press the launcher.")
    await expect(bob.page.locator(".launcher-countdown")).to_have_attribute("data-drawn", "3 s")
    await bob.key("Space")
    await bob.reload()
    await expect(bob.page.locator("[data-winding]")).to_be_attached()
    await server.pass_time(SUSPENSE)
    await expect(bob.hand).to_have_count(3)
    await server.pass_time(timing.OWED_DRAW + SUSPENSE)
    await expect(bob.hand).to_have_count(5)
    await ann.key("d")
    await ann.sees("Will it fire…?")


async def test_space_is_the_launcher_only_when_that_is_due(server, sit_down):
    hands = {"Ann": "wild r2 r3", "Bob": "g1 g2"}
    ann, bob = await sit_down(hands, player=IN_STEP | {"size": LAPTOP}, edition="attack")
    await ann.tap("Wild")
    await ann.key("ArrowRight", "Space")
    await expect(ann.hand).to_have_count(2)
    await bob.button("Menu").focus()
    await bob.key("Space")
    await bob.sees("Will it fire…?")
    await expect(bob.page.locator(".drawer")).to_be_hidden()


async def test_every_press_of_a_last_card_is_seen_before_the_sheet(server, sit_down):
    (ann,) = await sit_down({"Ann": "wild-hit-fire", "easy": "g1 g2"}, player=MOVING, edition="attack")
    server.dice.shots.extend([0, 0, 0, 0, 0, 2])
    await ann.tap("Wild Hit-Fire")
    await ann.touch(ann.page.locator(".answer").first)
    await server.pass_time(2500)
    assert await flights(ann) == [*["Click!"] * 5, "+2", "back", "back", "You are out of cards!"]
    await expect(ann.page.locator(".sheet")).to_have_count(0)
    await server.pass_time(1700)
    await expect(ann.page.locator(".sheet")).to_be_visible()


async def test_every_press_of_an_all_hit_is_heard(server, sit_down):
    hands = {"Ann": "wild-all-hit", "Bob": "g1", "Cy": "g2", "Di": "g3", "Ed": "g4"}
    (ann,) = await sit_down(hands, 1, SPIED_ON, edition="attack")
    ear = await Ear(ann).open()
    server.dice.shots.extend([5, 0, 0, 0])
    await ann.tap("Wild All-Hit")
    await ann.touch(ann.page.locator(".answer").first)
    notes = [note for note, _ in await ear.take()]
    assert (notes.count("noise 1200"), notes.count("noise 3200")) == (5, 3)


async def test_the_presses_of_a_catch_are_told_as_one_with_their_cause(server, sit_down):
    ann, bob = await sit_down({"Ann": "r1 r2", "Bob": "g1 g2"}, player=MOVING, edition="attack")
    server.dice.shots.extend([2, 1])
    await ann.tap("red 1")
    await until_catch(server, bob)
    await bob.tap("Catch")
    await expect(ann.page.locator(".happened")).to_have_text(re.compile("caught.* and got 3 cards!$"))
    await server.pass_time(50)
    await expect(ann.page.locator(".ouch")).to_be_attached()
    badge, seat = [await ann.page.locator(each).first.bounding_box() for each in (".ouch", ".seat")]
    assert seat["y"] < badge["y"] + badge["height"] / 2 < seat["y"] + seat["height"]
    await ann.tap("Menu", "Home")
    await ann.sees("Play Flash")
    assert await ann.page.locator(".ghost").count() == 0


async def test_discard_all_and_trade_hands(sit_down):
    hands = {"Ann": "r-discard-all r1 r2 b3 b4", "Bob": "r-trade g1 g2 g3", "easy": "y1 y2"}
    ann, bob = await sit_down(hands, player=MOVING, edition="attack")
    await ann.tap("red Discard All")
    assert (await ann.cards(), await flights(bob)) == (["blue 3", "blue 4"], ["red", "red"])
    await bob.tap("red Trade Hands")
    await bob.sees("Swap hands with whom?")
    await bob.tap("Ann")
    assert await bob.cards() == ["blue 3", "blue 4"]


async def test_the_tv_shows_who_presses_and_cannot_press(server, sit_down, new_player):
    (ann,) = await sit_down({"Ann": "b2 b3", "easy": "g1 g2"}, player=IN_STEP, edition="attack")
    tv = await new_player(LAPTOP, **MOVING)
    await tv.go(f"{CODE}?screen")
    await expect(tv.page.locator(".launcher-button")).to_have_attribute("inert", "")
    server.dice.shots.append(2)
    await ann.tap(LAUNCHER)
    await expect(tv.page.locator(".launcher-who .avatar")).to_have_attribute("data-picture", "fox")
    await server.pass_time(SUSPENSE)
    await tv.sees("The launcher shot 2 cards at Ann!")
    assert await flights(tv) == ["+2", "back", "back"]


async def test_pass_and_play_offers_it(new_player):
    screen = await new_player()
    await screen.go()
    await screen.tap("Pass and play")
    await screen.choose("Attack")
    await screen.tap("Play")
    await expect(screen.button(LAUNCHER)).to_be_visible()


async def test_on_a_passed_screen_an_owed_press_needs_no_lifted_cover(server, sit_down):
    hands = {"Ann": "r-hit2 r2 r3", "Bob": "g1 g2"}
    (screen,) = await sit_down(hands, 1, IN_STEP, edition="attack", mode="passed", idle_seconds=0)
    await screen.touch(screen.page.locator(".hand-cover button"))
    await screen.tap("red Hit 2")
    for shot in (0, 4):
        await expect(screen.page.locator(".launcher-button[data-due]")).to_be_visible()
        await press(screen, shot)
        await expect(screen.page.locator(".held")).to_have_count(0)
    await expect(screen.page.locator(".seat-count")).to_have_text(["2", "6"])
    await screen.sees("Pass to Ann")


async def test_the_launcher_alone_says_how_many_to_take_and_keeps_the_score(server, new_player):
    screen = await open_unit(new_player, "Attack launcher", **MOVING)
    signs = screen.page.locator(".launcher-sign b")
    for shot, words in ((3, "Take 3 cards"), (3, "Take 3 cards"), (0, "Click! No cards")):
        server.dice.shots.append(shot)
        await double_tap(screen, screen.button(LAUNCHER), across=0.5)
        await says(screen, "Will it fire…?")
        await server.pass_time(SUSPENSE)
        await expect(signs).to_have_text([words] * 4)
        assert await flights(screen) == ["back"] * shot
        for _ in range(6):  # A hand that is still tapping wipes no answer.
            await server.pass_time(200 if shot else 100)
            await screen.tap(LAUNCHER)
            assert await signs.all_inner_texts() == [words] * 4
        await server.pass_time(300)
    await screen.go("healthz")
    await screen.page.go_back()
    await expect(signs).to_have_text([words] * 4)
    await screen.tap("Scores", "Score a round")
    await screen.choose("Player 1")
    await screen.tap("Wild Hit-Fire", "Discard All", "Hit 2", "Save")
    await expect(screen.page.locator(".standings .total")).to_have_text(["100", "0"])
    await screen.tap("Close")
    await expect(signs).to_have_text([LAUNCHER] * 4)
    await screen.tap("How to play")
    await screen.sees("Each Draw Two is a Hit 2.")
