"""The result of a race and the end of a match, on a phone and a TV."""

import pytest
from playwright.async_api import expect

from tests.browser.autoplay import race, until_cue
from tests.browser.crowds import OTHERS, SCORES
from tests.browser.tour.test_playing import until_result
from tests.browser.tour.test_results import go_out
from tests.browser.tour.tour import route


@route()
async def test_a_child_with_a_head_start_is_cheered(tour):
    hands = {"Mia": "r-slap r1", "Gran": "g1 g2", "Dad": "b1 b2 b3 b4"}
    mia, gran, dad = await tour.sit_down(hands, 3, head_starts=(400, 0, 0), target=0, draw="y1 " * 9)
    tv = await tour.tv()
    await tour.sees(tv, ".table")
    await tour.tap(mia, ".control-uno", "[data-card=r-slap]", ".control[data-due]")
    await race(tour.server, (gran, 400), (dad, 500), (mia, 700))
    await tour.sees(tv, ("race.fastest", "Mia"))
    await tour.stop(tv, "race.with_head_start")
    await tour.stop(mia, "race.fastest.you")
    await tour.server.pass_time(1500)
    tour.server.dice.picks.append(0)
    await tour.tap(dad, ".control-main")
    await tour.sees(mia, "[data-my-turn]")
    await go_out(tour, mia, tv)
    await expect(tv.page.locator(".podium-steps .seat-name")).to_have_text(["Mia", "Gran", "Dad"])
    await expect(tv.page.locator(".honour")).to_have_count(3)
    await tour.stop(tv, "tv.rematch")
    await tour.stop(mia, ".podium-steps")
    await tour.tap(mia, "sheet.details")
    await tour.stop(mia, ".score-rows")


@pytest.mark.everywhere
@route()
async def test_a_race_of_ten_with_bots(tour):
    hands = (
        {"Ann": "r-slap r1 r2"}
        | dict(list(OTHERS.items())[:6])
        | dict.fromkeys(["easy", "normal", "hard"], "g1")
    )
    (ann,) = await tour.sit_down(hands)
    tv = await tour.tv()
    await tour.tap(ann, "[data-card=r-slap]", ".control[data-due]")
    await until_result(tour, tv)
    await tour.stop(tv, ".result")


@pytest.mark.everywhere
@route()
async def test_the_lowest_of_ten_wins_at_a_kept_table(tour):
    (ann,) = await tour.sit_down({"Ann": "r1", **OTHERS}, scores=SCORES, scoring="lowest")
    tv = await tour.tv()
    await go_out(tour, ann, tv)
    await tour.stop(tv, ".also-played")
    await tour.stop(ann, ".also-played")
    await tour.tap(ann, "season.keep")
    await tour.type(ann, ".season input", "Sundays")
    await tour.stop(tv, ".season-standings")


@pytest.mark.everywhere
@route()
async def test_a_passed_screen_cheers_the_winner_of_a_duel(tour):
    hands = {"Mia": "r5x2 r2 r3", "Gran": "r6 r7 r8"}
    (screen,) = await tour.sit_down(hands, edition="showdown", mode="passed", idle_seconds=0)
    await tour.tap(screen, ".hand-cover button")
    await tour.server.pass_time(600)
    await tour.tap(screen, "[data-card=r5x2]", ".duel-unit .dome button")
    await until_cue(tour.server, screen)
    await tour.server.pass_time(300)
    await tour.tap(screen, ".duel-unit .end button")
    await until_result(tour, screen)
    await tour.stop(screen, ".duel-unit [data-state=won] [data-drawn=Mia]")
