"""A round of each game, mostly with ten players and a hand of thirty cards."""

import pytest
from playwright.async_api import expect

from tests.browser.autoplay import FRAME, race, until_cue
from tests.browser.crowds import MIXED, OTHERS, RED, SCORES
from tests.browser.layout import HOLD_SHOUTS
from tests.browser.player import LAPTOP
from tests.browser.table.test_easy_view import EASY
from tests.browser.tour.tour import SMALLEST, route

FLASH_CARDS = "r-slap r-slap" + " wild wild-draw4" * 3
HOUSE_RULES = {
    **dict.fromkeys(["play_drawn", "draw_by_choice", "bluffing"], False),
    **dict.fromkeys(["draw_to_match", "stacking", "four_on_two", "seven_zero", "jump_in"], True),
    "hand_size": 10,
    "last_card_duel": True,
    "max_stake": 10,
}


async def crowded(tour, hand, **position):
    (ann,) = await tour.sit_down({"Ann": hand, **OTHERS}, scores=SCORES, **position)
    return ann


async def until_result(tour, player):
    while not await player.page.locator(".result:visible").count():
        await tour.server.skip_ahead()


async def a_crowded_slap(tour, colored, look):
    ann = await crowded(tour, f"{colored} {FLASH_CARDS}", targeted=True)
    await expect(ann.page.locator(".held")).to_have_count(30)
    await look(ann, ".held")
    await tour.tap(ann, "[data-card=wild-draw4]")
    await look(ann, "choice.color")
    await tour.tap(ann, ".answer")
    await look(ann, "choice.target")
    await ann.key("Escape")
    await tour.tap(ann, "[data-card=r-slap]", ".control-slap")
    await until_cue(tour.server, ann)
    await look(ann, "[data-race=cued]")
    await until_result(tour, ann)
    await look(ann, ".result")


@route(wide_font=True)
async def test_flash(tour):
    await a_crowded_slap(tour, MIXED, tour.stop)


@pytest.mark.everywhere
@route()
async def test_flash_with_every_card_playable(tour):
    await a_crowded_slap(tour, RED, tour.glance)


@route()
async def test_a_challenge_a_lost_race_and_the_drawer(tour):
    ann, bob = await tour.sit_down({"Ann": "r-slap wild-draw4 r1 g2", "Bob": "g1 y2 b3"}, 2)
    await tour.stop(bob, "prompt.turn_of")
    tour.server.dice.picks.extend([1, 0])
    await tour.tap(ann, "[data-card=wild-draw4]", "color.red", "control.press")
    await tour.stop(bob, "choice.answer")
    await tour.tap(bob, ".answer:not(.answer-accept)")
    await tour.stop(bob, "challenge.shown")
    await tour.tap(bob, "control.draw", "control.press")
    await tour.tap(ann, "[data-card=r-slap]", ".control-slap")
    await tour.stop(ann, "race.wait_slap")
    await race(tour.server, (ann, 200), (bob, 400))
    await tour.stop(bob, "event.raced.slowest.gently.you")
    await tour.server.pass_time(1500)
    await tour.tap(ann, ".pause-button")
    await tour.stop(bob, "pause.asked")
    await tour.tap(ann, "menu.label", "drawer.rules")
    await tour.stop(ann, "rules.cards")
    await tour.tap(ann, "drawer.log")
    await tour.stop(ann, "event.played.you")
    await tour.tap(ann, "drawer.menu", "menu.reset")
    await tour.stop(ann, "menu.reset.sure")
    await tour.tap(ann, "menu.close", ".cover .primary")
    if await ann.page.locator(".emoji-button").is_visible():  # The smallest phone leaves it to the menu.
        await tour.tap(ann, "emoji.label")
    await tour.stop(ann, "prompt.count")


@route()
async def test_showdown(tour):
    hand = f"{MIXED} y9x3 b7x2" + " wild wild-showdown" * 3
    ann = await crowded(tour, hand, edition="showdown", max_stake=10)
    await tour.stop(ann, ".held")
    await tour.tap(ann, "[data-card=wild-showdown]", ".answer", ".answer")
    await tour.stop(ann, "choice.stake")
    await tour.tap(ann, ".answer:last-child")
    await tour.server.skip_ahead()
    await tour.stop(ann, "[data-race]")
    await until_result(tour, ann)
    while await ann.page.locator(".result:visible").count():
        await tour.server.pass_time(500)
    await tour.tap(ann, ".pause-button")
    await tour.stop(ann, ".cover")


@pytest.mark.everywhere
@route()
async def test_a_duel_lost_by_going_early(tour):
    hands = {"Ann": "wild-showdown r1 r2", "Bob": "r6 g1 y2", "easy": "b1 b2 b3"}
    ann, bob = await tour.sit_down(hands, 2, edition="showdown")
    await tour.tap(ann, "[data-card=wild-showdown]", "color.red")
    await tour.stop(ann, "choice.target")
    await ann.tap("Bob")
    await tour.tap(ann, ("choice.cards", "2"))
    await tour.stop(bob, "race.for")
    await tour.tap(bob, "control.timer")
    await tour.server.pass_time(500)
    await tour.stop(bob, "race.wait_duel")
    await tour.tap(bob, ".control-main")
    await tour.stop(ann, "race.false_start")
    await tour.server.pass_time(500)
    await tour.stop(ann, "event.raced.false_start")


@pytest.mark.everywhere
@route(wide_font=True)
async def test_answering_a_wild_draw_four(tour):
    hands = {"Wolfgang-Maria 1": "wild-draw4 g1 g2", "Ann": f"{MIXED} r3 r4 r6 r7 r8 r9 b6 b7"}
    rival, ann = await tour.sit_down(hands, 2, edition="showdown")
    await tour.tap(rival, "[data-card=wild-draw4]", ".answer")
    await tour.glance(ann, ".answer-accept")


@route()
async def test_attack(tour):
    hand = "r1 r2 r-hit2 r-trade r-discard-all y1 y2 y3 y4 g1 g2 g3 g4 g5 g6 g7 b1 b2 b3 b4 wild-all-hit"
    ann = await crowded(tour, hand, edition="attack")
    await tour.stop(ann, ".held")
    await tour.tap(ann, "[data-card=r-trade]")
    await tour.stop(ann, "choice.target.trade")
    await ann.key("Escape")
    await tour.tap(ann, "[data-card=r-hit2]")
    await tour.stop(ann, "prompt.owed_by")
    await tour.stop(await tour.tv(), ".launcher-who .avatar")


@pytest.mark.everywhere
@route()
async def test_pressing_the_launcher(tour):
    ann, bob = await tour.sit_down({"Ann": "r-hit2 r1 r2", "Bob": "g1 g2"}, 2, edition="attack")
    await tour.tap(ann, "[data-card=r-hit2]")
    await tour.stop(bob, "prompt.owed")
    await tour.tap(bob, "launcher.press")
    await tour.stop(bob, "prompt.delayed")


@pytest.mark.everywhere
@route()
async def test_house_rules(tour):
    every = dict.fromkeys(["stacking", "four_on_two", "seven_zero", "jump_in", "draw_to_match"], True)
    hands = {"Wolfgang-Maria 1": "wild-draw4 r7 r5 g2", "Ann": f"{MIXED} r5 wild-draw4", "Cy": "b1 b2"}
    rival, ann = await tour.sit_down(hands, 2, edition="classic", **every)
    await tour.stop(ann, "prompt.jump_in")
    await tour.tap(rival, "[data-card=r7]")
    await tour.stop(rival, "choice.swap")
    await rival.key("Escape")
    await tour.tap(rival, "[data-card=wild-draw4]", ".answer")
    await tour.stop(ann, ".answer-accept")
    await tour.stop(rival, ".stack-badge")
    await ann.key("p")
    await tour.stop(ann, ".cover")


async def the_tags_of_house_rules(tour, count):
    rules = dict(list(HOUSE_RULES.items())[:count])
    (ann,) = await tour.sit_down({"Ann": MIXED, **OTHERS}, edition="showdown", **rules)
    tv = await tour.tv()
    await expect(tv.page.locator(".reminder li:visible")).to_have_count(count)
    await tour.glance(tv, ".reminder")
    await ann.key("p")
    await tour.glance(ann, ".cover")
    await ann.key("p")
    await expect(ann.page.locator(".reminder li:visible")).to_have_count(count)
    await tour.glance(ann, ".reminder")


@pytest.mark.everywhere
@route()
async def test_four_house_rules_with_a_tag_each(tour):
    await the_tags_of_house_rules(tour, 4)


@route()
async def test_many_house_rules_that_run_on_as_one_tag(tour):
    await the_tags_of_house_rules(tour, len(HOUSE_RULES))


@route(devices=[*SMALLEST, LAPTOP])
async def test_the_shout_after_a_race_of_ten(tour):
    (ann,) = await tour.sit_down({"Ann": "r-slap r2 r1", **OTHERS}, script=HOLD_SHOUTS)
    await tour.tap(ann, "[data-card=r-slap]", ".control-slap")
    await race(tour.server, (ann, 200))
    await until_result(tour, ann)
    await tour.server.pass_time(FRAME)
    await expect(ann.page.locator(".shout")).to_have_text("+2")
    await tour.glance(ann, ".result", [tour.manner.device])


async def the_easy_view(tour, edition):
    hands = {"Ann": "r1 r2 g3 g4 b5 y6 wild", "Wolfgang-Maria 1": "g1", "easy": "b1 b2", "hard": "y1 y2"}
    (ann,) = await tour.sit_down(hands, script=EASY, edition=edition)
    await tour.stop(ann, "[data-easy]", large=SMALLEST[1:])


@route()
async def test_the_easy_view_of_flash(tour):
    await the_easy_view(tour, "flash")


@pytest.mark.everywhere
@route()
async def test_the_easy_view_of_attack(tour):
    await the_easy_view(tour, "attack")


@route()
async def test_partners_and_a_run(tour):
    long = "r2 r3 r4 y1 y2 y3 y4 g1 g2 g3 g4 b1 b2 b3 b4 wild wild-draw4 b-skip"
    hands = {"Ann": "r1 g1 g2 g3 b4 b5 y6"} | dict.fromkeys(OTHERS, long)
    (ann,) = await tour.sit_down(hands, partners=True, multiples=True, turn_seconds=0)
    await tour.stop(ann, ".partner-hand")
    await tour.tap(ann, ".held")
    await tour.stop(ann, "[data-phase=run]")
