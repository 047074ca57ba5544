"""Home, the lobby, and each way in which a table turns someone away."""

import pytest

from flashdown.table.handlers import connections, door
from tests.browser.results.test_alone import RECORD, load
from tests.browser.tour.tour import route
from tests.table.harness import CODE

FAMILY = {"Ann": "r1", "Bob": "g3 g4", "easy": "g1 g2", "hard": "b1 b2"}


async def host(tour, name):
    player = await tour.player()
    await tour.tap(player, "home.friends")
    await tour.type(player, "#name", name)
    return player, await player.page.locator(".code").inner_text()


@route(twice=True, every_language=True, wide_font=True)
async def test_home_and_making_a_table(tour):
    ann = await tour.player()
    await tour.stop(ann, ".home")
    await tour.tap(ann, "home.friends")
    await tour.sees(ann, ".name-form")
    await tour.stop(ann, "name.create", twice=True)
    await tour.tap(ann, ".look-button")
    await tour.stop(ann, ".name-form [data-kind=tint]")
    await tour.type(ann, "#name", "Ann")
    await tour.tap(ann, ".game-summary", ".game-choice [value=attack]")
    await tour.glance(ann, ".game-choice")


@route(twice=True)
async def test_the_record(tour):
    ann = await tour.player()
    await tour.tap(ann, "home.more", "record.title")
    await tour.stop(ann, ".record", twice=True)
    await tour.tap(ann, ".look-button")
    await load(ann, RECORD)
    await tour.stop(ann, ".weeks")


@route(wide_font=True)
async def test_a_lobby_that_fills_up(tour):
    ann, code = await host(tour, "Wolfgang-Maria 1")
    bob = await tour.player(code)
    await tour.sees(bob, "name.joining")
    await tour.type(bob, "#name", "A name that is far too long")
    await tour.stop(bob, "refused.name_long")
    await tour.type(bob, "#name", "Bob")
    await tour.tap(bob, ".game-summary", "rules.label", "invite.elsewhere")
    await tour.stop(bob, "lobby.get_ready")
    await tour.tap(ann, "roster.add_bot", "lobby.play")
    await tour.stop(ann, "lobby.start_sure")
    await tour.tap(bob, "lobby.i_am_ready")
    await tour.stop(bob, "lobby.waiting_for_host")
    await ann.reload()
    await tour.tap(ann, *[".roster-tools .button"] * 7)
    await tour.stop(ann, ".gathering")
    await tour.tap(ann, ".look-button", ".game-summary", ".season > details:last-child summary")
    await tour.stop(ann, ".lobby-settings")
    await tour.tap(ann, "help.numbers", "settings.more", "rules.label", "invite.elsewhere")
    await tour.stop(ann, "boost.head_start")


@pytest.mark.everywhere
@route()
async def test_each_farewell(tour):
    bob = await tour.player("ZZZZ")
    await tour.stop(bob, "farewell.no_table")
    tour.server.store.records[CODE] = [b"torn"]
    await bob.go(CODE)
    await tour.stop(bob, "farewell.unreadable")
    ann, code = await host(tour, "Ann")
    await bob.go(code)
    await tour.type(bob, "#name", "Bob")
    await tour.sees(bob, ".lobby")
    other_tab = await tour.player(code, beside=bob)
    await tour.stop(bob, "farewell.replaced")
    await tour.tap(ann, ("roster.remove", "Bob"), "roster.remove_yes")
    await tour.stop(other_tab, "farewell.knock")
    await tour.tap(other_tab, "farewell.knock")
    await tour.stop(other_tab, "claim.asked")
    await tour.stop(ann, "offer.knock_return")
    await tour.tap(ann, "offer.no")
    tour.monkeypatch.setattr(door, "MAX_WATCHERS", 0)
    await other_tab.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    await other_tab.go(code)
    await tour.stop(other_tab, "farewell.full")
    await tour.tap(ann, "roster.lock")
    await tour.tap(other_tab, "farewell.retry")
    await tour.stop(other_tab, "farewell.locked")
    tour.monkeypatch.setattr(connections, "WIRE_VERSION", connections.WIRE_VERSION + 1)
    await tour.tap(other_tab, "farewell.retry")
    await tour.stop(other_tab, "farewell.outdated")


@route(twice=True)
async def test_claiming_a_seat(tour):
    await tour.deal(FAMILY, people=0)
    borrowed = await tour.player(CODE)
    await tour.stop(borrowed, ("claim.i_am", "Bob"), twice=True)
    await tour.tap(borrowed, ("claim.i_am", "Bob"))
    await tour.stop(borrowed, "claim.waiting_seat", twice=True)


@route(twice=True)
async def test_being_asked_for_a_seat(tour):
    (ann,) = await tour.deal(FAMILY)
    await tour.tap(await tour.player(CODE), ("claim.i_am", "Bob"))
    await tour.stop(ann, "offer.let_seat", twice=True)


@route(twice=True)
async def test_a_game_that_is_on_another_screen(tour):
    await tour.deal(FAMILY, people=0, mode="passed")
    await tour.stop(await tour.player(CODE), "farewell.one_screen", twice=True)


@route(twice=True)
async def test_a_paused_game_and_your_games(tour):
    (ann,) = await tour.deal({"Ann": "r1", "easy": "g1 g2"})
    await tour.stop(ann, ".cover", twice=True)
    await tour.tap(ann, "home.back", "games.tidy")
    await tour.stop(ann, "games.title", twice=True)


@route(twice=True)
async def test_the_menu_and_back_to_the_lobby(tour):
    (ann,) = await tour.deal(FAMILY)
    await tour.tap(ann, "menu.label")
    await tour.stop(ann, "menu.tolobby", twice=True)
    await tour.tap(ann, "menu.tolobby", "menu.tolobby")
    await tour.stop(ann, ".lobby", twice=True)
