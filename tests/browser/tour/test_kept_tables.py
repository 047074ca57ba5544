"""A table that is kept: its season, its links, and who comes in."""

import pytest

from flashdown.table import timing
from tests.browser.crowds import OTHERS
from tests.browser.kept import owners_link, shown_link
from tests.browser.memory_store import MemoryStore
from tests.browser.tour.test_getting_in import FAMILY
from tests.browser.tour.test_results import go_out
from tests.browser.tour.tour import route
from tests.table.harness import CODE


async def keep(tour, host):
    await tour.tap(host, "season.keep")
    await tour.type(host, ".season input", "W" * 30)
    await tour.sees(host, ".host-link .qr")


async def kept_lobby(tour, people=1):
    players = await tour.deal(FAMILY, people)
    await tour.tap(players[0], "menu.label", "menu.tolobby", "menu.tolobby")
    await keep(tour, players[0])
    return players


@pytest.mark.everywhere
@route()
async def test_a_season_of_ten(tour):
    (ann,) = await tour.sit_down({"Ann": "r1", **OTHERS}, edition="classic", target=0)
    await go_out(tour, ann)
    await tour.tap(ann, "season.keep")
    await tour.type(ann, ".season input", "W" * 16)
    tv = await tour.tv()
    await tour.stop(tv, "claim.waiting_screen")
    await tour.tap(ann, "offer.let_screen", "season.past")
    await tour.stop(ann, ".sheet .host-link .qr")
    await tour.stop(tv, ".sheet .season")
    await tour.tap(ann, ".sheet-links .button")
    await tour.stop(ann, ".open-table")
    await ann.key("Escape")
    await tour.tap(ann, ".sheet-links .quiet")
    await tour.stop(ann, ".lobby .season")
    await tour.stop(tv, ".tv-lobby .season")
    await tour.tap(ann, "season.manage", "season.new", "season.new", "season.undo")
    await tour.stop(ann, "season.undo.sure")


@route(twice=True)
async def test_keeping_and_deleting(tour):
    (ann,) = await kept_lobby(tour)
    await tour.stop(ann, "link.about", twice=True)
    await tour.tap(ann, "season.delete", "season.delete")
    await tour.stop(ann, "farewell.undo.about", twice=True)


@route(twice=True)
async def test_the_owners_home(tour):
    (ann,) = await kept_lobby(tour)
    await ann.go(await owners_link(tour.server))
    await tour.tap(ann, ".owner-corner summary")
    await tour.stop(ann, "owner.about", twice=True)
    await tour.tap(ann, ".kept-tables .small")
    await tour.stop(ann, ".kept-tables .qr")


@route()
async def test_a_link_that_was_replaced_and_a_table_that_is_missing(tour):
    (ann,) = await kept_lobby(tour)
    link = await shown_link(ann)
    await tour.tap(ann, "link.replace", "link.replace")
    await tour.stop(await tour.player(link), "farewell.bad_link")
    await ann.go("healthz")
    await tour.server.stop()
    tour.server.store = MemoryStore()
    await tour.server.start()
    await ann.go(CODE)
    await tour.stop(ann, "farewell.not_here")


@route()
async def test_a_newcomer_a_stand_in_and_a_new_host(tour):
    ann, bob = await kept_lobby(tour, 2)
    for player in (ann, bob):
        await player.go("healthz")
    dee = await tour.player(CODE)
    await tour.stop(dee, "farewell.nobody_home")
    await bob.go(CODE)
    await tour.sees(bob, ".lobby")
    await tour.server.pass_time(timing.HOST_AWAY_IN_LOBBY)
    await tour.type(dee, "#name", "Dee")
    await tour.stop(dee, "claim.asked")
    await tour.stop(bob, "offer.knock_join")
    await tour.tap(bob, "offer.let_join", ("roster.remove", "Ann"))
    await tour.stop(bob, "roster.leave_out.sure")
    await ann.go(CODE)
    await tour.stop(ann, "roster.guest")
    await tour.tap(ann, "roster.hand_over")
    await tour.stop(ann, "roster.hand_over.who")
