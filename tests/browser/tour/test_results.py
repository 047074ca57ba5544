"""The sheets after a round and a match, and what a TV and a watcher see."""

import pytest

from tests.browser.autoplay import race, until_cue, until_sheet
from tests.browser.crowds import OTHERS, SCORES
from tests.browser.tour.test_getting_in import FAMILY
from tests.browser.tour.tour import route
from tests.table.harness import CODE


async def go_out(tour, player, *others):
    await tour.tap(player, ".held")
    await until_sheet(tour.server, player, *others)


@route(twice=True, wide_font=True)
async def test_between_rounds(tour):
    (ann,) = await tour.sit_down(FAMILY, edition="classic")
    await go_out(tour, ann)
    await tour.stop(ann, "sheet.goal_winner", twice=True)


@route(twice=True)
async def test_the_end_of_a_game_alone(tour):
    (ann,) = await tour.sit_down({"Ann": "r1", "easy": "g1 g2"}, edition="classic", target=0)
    await go_out(tour, ann)
    await tour.stop(ann, "sheet.wins.you", twice=True)
    await tour.tap(ann, "playback.title")
    await tour.stop(ann, ".open-table", twice=True)


@route()
async def test_ten_players_and_a_tv(tour):
    (ann,) = await tour.sit_down({"Ann": "r1", **OTHERS}, scores=SCORES)
    tv = await tour.tv()
    await tour.stop(tv, ".small-invite .qr")
    await go_out(tour, ann, tv)
    await tour.stop(ann, ".sheet")
    await tour.stop(tv, ".sheet")
    await tour.tap(ann, ".sheet-links .quiet")
    await tour.stop(tv, ".tv-lobby .qr")


@route()
async def test_a_watcher(tour):
    (ann,) = await tour.sit_down({"Ann": "r1", "easy": "g1 g2"}, edition="showdown")
    dee = await tour.player(CODE)
    await tour.type(dee, "#name", "Dee")
    await tour.stop(ann, "offer.seat")
    await tour.tap(ann, "offer.no")
    await tour.stop(dee, "watch.request")
    await go_out(tour, ann, dee)
    await tour.stop(dee, "watch.request")


@pytest.mark.everywhere
@route()
async def test_a_duel_on_the_tv_and_the_end_of_a_match(tour):
    hands = {"Wolfgang-Maria 1": "r5x1 r1", "Wolfgang-Maria 2": "wild wild-draw4 y2"}
    ann, bob = await tour.sit_down(hands, 2, edition="showdown", scores=(490, 20))
    tv = await tour.tv()
    await tour.sees(tv, ".table")
    await tour.tap(ann, ".control-uno", "[data-card=r5x1]", "control.timer")
    await tour.stop(tv, "tv.racers_watch")
    await until_cue(tour.server, ann)
    await tour.stop(tv, ".duel-show")
    await race(tour.server, (ann, 200), (bob, 400))
    await tour.stop(tv, "[data-result]")
    await tour.server.pass_time(1500)
    await tour.tap(bob, "[data-card=wild]", "color.red")
    await go_out(tour, ann, tv)
    await tour.sees(ann, "best.beaten")
    await tour.stop(ann, "honour.fastest_hand")
    await tour.stop(tv, ".sheet")
    await tour.tap(ann, "menu.tolobby")
    await tour.stop(tv, "lobby.waiting_for")


@route(twice=True)
async def test_the_menu_of_a_shared_screen(tour):
    await tour.deal(FAMILY, people=0)
    screen = await tour.tv()
    await tour.tap(screen, "menu.label")
    await tour.stop(screen, ".tv-menu", twice=True)


@pytest.mark.everywhere
@route()
async def test_pairs_on_the_sheet_and_in_the_lobby(tour):
    hands = {"Ann": "r1"} | dict.fromkeys(OTHERS, "g1 g2 wild")
    (ann,) = await tour.sit_down(hands, partners=True, target=0)
    await go_out(tour, ann)
    tv = await tour.tv()
    await tour.stop(ann, ".podium-steps")
    await tour.tap(ann, "sheet.details")
    await tour.stop(ann, ".score-rows .pair")
    await tour.stop(tv, ".podium-steps")
    await tour.tap(ann, ".sheet-links .quiet", ".pair-button")
    await tour.stop(ann, ".seated[data-pairs]")
    await tour.stop(tv, ".tv-players[data-pairs]")
