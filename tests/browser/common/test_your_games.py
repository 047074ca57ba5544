"""No game or seat gets lost."""

import json

import pytest
from playwright.async_api import expect

from flashdown.table.protocol.messages import DeleteTable
from tests.browser.autoplay import until_sheet
from tests.browser.axe import NEEDS_AXE, Audit
from tests.browser.browsers import IN_STEP
from tests.browser.common.test_home import MAIN_WAYS
from tests.browser.layout import layout_faults
from tests.browser.player import LAPTOP
from tests.browser.tiers import everywhere
from tests.browser.units import open_unit
from tests.table.harness import CODE, record_of
from tests.table.seasons import after_matches

pytestmark = pytest.mark.asyncio(loop_scope="session")

HANDS = {"Ann": "r1", "Bob": "g6 g7", "easy": "b1 b2"}


def games(player):
    return player.page.get_by_role("group", name="Your games").get_by_role("button")


async def close(player):
    await player.go()
    await player.server.settle()


async def test_a_quick_game_hides_no_match_and_a_finished_one_goes(server, sit_down):
    (ann,) = await sit_down(HANDS, 1, scores=(120, 45, 0))
    await ann.go()
    await ann.tap("Play Showdown", "Menu")
    await ann.touch(ann.page.locator(".drawer").get_by_role("button", name="Home"))
    await ann.tap(
        "Use real cards", "Flash unit", "Player Button 2", "Home", "Pass and play", "Play", "Pause", "Home"
    )
    await expect(games(ann)).to_have_text(
        [
            "Showdown · Pass and play Player 1: 0 · Player 2: 0",
            "Flash unit Player 2: 0",
            "Showdown You: 0 · Pip: 0 · Zap: 0",
            f"Flash · Table {CODE} Ann: 120 · Bob: 45 · easy: 0",
        ]
    )
    await ann.touch(games(ann).nth(2))
    await ann.sees("The game waited for you.")
    await ann.tap("Menu", "Leave", "Leave", "Tidy up", "Take off this list: Flash unit", "Tidy up")
    await expect(games(ann)).to_have_count(2)
    await ann.touch(games(ann).last)
    await expect(ann.page.locator(".seat").first).to_contain_text("120 pts")


@pytest.mark.parametrize(("rival", "listed"), [("easy", 0), ("Bob", 1)])
async def test_after_a_match_only_a_table_of_friends_stays_listed(server, sit_down, rival, listed):
    (ann,) = await sit_down({"Ann": "r1", rival: "g1"}, 1, edition="classic", target=0)
    await ann.tap("red 1")
    await until_sheet(server, ann)
    await ann.tap("Home")
    await ann.sees("Play Flash")
    await expect(games(ann)).to_have_count(listed)


@pytest.mark.parametrize("count", [5, *everywhere(1)])
@pytest.mark.parametrize(
    ("size", "large"), [((320, 568), False), ((390, 844), False), ((320, 568), True), ((390, 844), True)]
)
async def test_they_are_in_sight_with_the_four_main_ways_in(new_player, count, size, large):
    players = [{"name": name, "look": {"picture": "fox", "tint": "pink"}} for name in ("Ann", "Bob", "Gran")]
    table = {"code": CODE, "at": 0, "kind": "table", "name": "Friday nights", "players": players}
    kept = json.dumps(dict.fromkeys(range(count), table))
    ann = await new_player(size, script=f"localStorage['flashdown.games'] = '{kept}'")
    if large:
        await ann.enlarge_text()
    await ann.go()
    await expect(games(ann).first).to_be_in_viewport(ratio=0.99)
    if not large or size != (320, 568):  # There the screen holds only the list.
        for name in MAIN_WAYS[:1] if large else MAIN_WAYS:
            await expect(ann.button(name)).to_be_in_viewport(ratio=0.99)
    assert await layout_faults(ann, scrolls=True) == []


async def with_games(new_player, games, *size, **options):
    """Times are in days ago."""
    script = f"""localStorage["flashdown.games"] ??= JSON.stringify({json.dumps(games)},
      (key, value) => ["at", "removed"].includes(key) ? Date.now() - value * 864e5 : value)"""
    player = await new_player(*size, script=script, **options)
    await player.go()
    return player


def table(code, **more):
    return {code: {"code": code, "at": 0, "kind": "table", "edition": "flash", "players": [], **more}}


async def test_what_was_tidied_away_can_be_put_back_for_30_days_or_erased(new_player):
    ann = await with_games(
        new_player,
        table("CCCCC", at=40, removed=29, over=True)
        | table("DDDDD", removed=31)
        | table("FFFFF", name="Fridays"),
    )
    await ann.tap("Tidy up", "Take off this list: Fridays")
    removed = ann.page.locator(".removed-games b")
    await expect(removed).to_have_text(["Fridays", "Flash · Table CCCCC"])
    await ann.touch(removed.last)
    await ann.tap("Erase now: Fridays", "Erase")
    await ann.page.reload()
    await expect(ann.page.locator(".games-panel b")).to_have_text(["Flash · Table CCCCC"])
    await expect(games(ann)).to_have_count(1)


async def test_a_finished_unit_that_its_button_no_longer_leads_to_is_listed(new_player):
    unit = {"kind": "unit", "over": True}
    ann = await with_games(
        new_player,
        table("CCCCC", **unit, players=[{"name": "Ann", "score": 500}])
        | table("DDDDD", **unit, at=90, players=[{"name": "Gran", "score": 510}]),
    )
    await expect(games(ann)).to_have_text(["Flash unit Gran: 510"])


async def test_a_deleted_table_leads_its_host_to_undo_and_is_then_listed_again(server, new_player):
    kept, host = after_matches(1)
    host.does(DeleteTable())
    server.store.records[CODE] = kept.record
    ann = await new_player(script=f"localStorage['flashdown.seat.{CODE}'] ??= '\"{host.token}\"'")
    await ann.go(CODE)
    await ann.tap("Home")
    await ann.touch(ann.page.get_by_text("Recently removed"))
    await ann.touch(ann.page.get_by_role("button", name="Deleted · undo until"))
    await ann.touch(ann.page.locator(".name-form .primary"))
    await ann.sees("Sundays")
    await ann.go()
    await expect(games(ann)).to_contain_text(["Sundays"])
    await expect(ann.page.get_by_text("Recently removed")).to_be_hidden()


@NEEDS_AXE
async def test_the_recently_removed_pass_axe_and_fit_a_small_phone(new_player):
    games = (
        table("CCCCC") | table("DDDDD", removed=1) | table("FFFFF", name="Freitage", removed=2, deleted=True)
    )
    ann, audit = await with_games(new_player, games, (320, 568), locale="de"), Audit()
    await ann.touch(ann.page.locator(".games-panel summary"))
    await ann.touch(ann.page.locator(".removed-games .round-button"))
    await audit(ann, "Für immer")
    assert await layout_faults(ann, scrolls=True) == []
    audit.passes()


async def test_what_the_first_release_kept_in_a_browser_is_listed(server, new_player):
    server.store.records[CODE] = record_of(HANDS)
    table, unit = (
        json.dumps({"code": CODE, "at": "NOW"}),
        json.dumps({"flash": {"code": "KMNPR", "at": "NOW"}}),
    )
    kept = {"table": table, "units": unit, f"seat.{CODE}": '"Ann"'}
    script = "".join(
        f"localStorage['flashdown.{key}'] ??= '{text}'.replace('\"NOW\"', Date.now());"
        for key, text in kept.items()
    )
    ann = await new_player(script=script)
    await ann.go()
    await expect(games(ann)).to_have_count(2)
    await ann.touch(games(ann).filter(has_text=CODE))
    await ann.sees("Paused")
    await ann.go()
    await expect(games(ann)).to_have_text([f"Flash · Table {CODE} Ann: 0 · Bob: 0 · easy: 0", "Flash unit "])


async def test_a_unit_keeps_its_names_and_scoring_after_a_new_match(new_player):
    screen = await open_unit(new_player, "Showdown unit")
    await screen.tap("Scores")
    await screen.page.get_by_label("Name of Player 2").fill("Gran")
    await screen.choose("Lowest wins")
    await screen.tap("Score a round")
    await screen.choose("Player 1")
    await screen.page.get_by_label("Points left for Gran").fill("9")
    await screen.tap(
        "Save", "New match", "New match", "Close", "Home", "Use real cards", "Showdown unit", "Scores"
    )
    await expect(screen.page.get_by_label("Name of Player 2")).to_have_value("Gran")
    await expect(screen.page.get_by_role("radio", name="Lowest wins")).to_be_checked()


@pytest.mark.parametrize("joins_first", [False, True])
async def test_a_seat_is_given_back_on_a_borrowed_phone(sit_down, new_player, joins_first):
    ann, bob = await sit_down(HANDS, edition="classic", scores=(0, 45, 0))
    borrowed = await new_player()
    await (borrowed.join(CODE, "Bob") if joins_first else borrowed.go(CODE))
    await close(bob)
    await borrowed.tap("I am Bob")
    await borrowed.sees("Ann has to agree")
    await ann.tap("Not now")
    await borrowed.sees("The host did not give you that seat.")
    await borrowed.tap("I am Bob")
    await ann.tap("Give the seat back")
    await borrowed.reload()
    assert await borrowed.cards() == ["green 6", "green 7"]
    await expect(borrowed.page.locator(".seat").first).to_contain_text("Bob: 2 cards, score 45.")
    await bob.go(CODE)
    await bob.sees("Your seat has moved")


async def test_typing_an_absent_players_name_never_seats_a_second_of_them(sit_down, new_player):
    (ann,) = await sit_down(HANDS, 1, edition="classic")
    borrowed = await new_player()
    await borrowed.go(CODE)
    await borrowed.page.get_by_label("Your name").fill("bob")
    await borrowed.tap("Join")
    await borrowed.sees("Bob already has a seat.")
    await borrowed.tap("Join")
    await borrowed.page.get_by_label("Your name").fill("B ób")
    await borrowed.tap("Join")
    await borrowed.page.get_by_label("Your name").fill("Bobby")
    await borrowed.tap("Join")
    await ann.sees("Bobby wants to play.")


async def test_back_closes_the_menu_before_it_leaves_the_table(new_player):
    ann = await new_player()
    await ann.go()
    await ann.tap("Play Showdown", "Menu")
    await ann.page.go_back()
    await expect(ann.page.locator(".drawer")).to_be_hidden()
    await ann.sees("The game waited for you.")
    await ann.tap("Menu", "Close")
    await ann.page.go_back()
    await expect(games(ann)).to_have_count(1)


async def test_a_claim_is_made_again_after_a_lost_connection(server, sit_down, new_player):
    (ann,) = await sit_down(HANDS, 1, IN_STEP, edition="classic")
    borrowed = await new_player(**IN_STEP)
    await borrowed.go(CODE)
    await borrowed.tap("I am Bob")
    server.cut_sockets()
    for player in (ann, borrowed):
        await player.sees("No connection")
    await server.pass_time(1000)
    for player in (ann, borrowed):
        await expect(player.page.locator(".offline")).to_be_hidden()
    await server.settle()
    await ann.tap("Give the seat back")
    await expect(borrowed.page.locator(".table")).to_be_visible()


async def test_someone_removed_goes_on_being_told_until_the_host_lets_them_back(new_player):
    ann, bob = await new_player(), await new_player()
    await bob.join(await ann.host("Ann"), "Bob")
    await ann.tap("Remove Bob", "Remove")
    await bob.page.reload()
    await bob.sees("The host has taken you off this table.")
    await bob.tap("Ask to come back")
    await ann.tap("Not now")
    await bob.sees("says not now")
    await bob.tap("Ask to come back")
    await ann.tap("Let them back")
    await expect(bob.page.locator(".lobby")).to_be_visible()
    await bob.reload()
    await expect(ann.page.locator(".roster-name b")).to_have_text(["Ann", "Bob"])


async def test_someone_seated_between_rounds_is_told_and_has_a_row(server, sit_down, new_player):
    (ann,) = await sit_down(HANDS, 1, edition="classic", scores=(0, 45, 7))
    tv, dee = await new_player(LAPTOP), await new_player()
    await tv.go(f"{CODE}?screen")
    await ann.tap("red 1")
    await until_sheet(server, ann, tv)
    await expect(tv.page.get_by_role("img", name="QR code")).to_be_visible()
    await tv.sees(CODE)
    await dee.join(CODE, "Dee")
    await ann.tap("New seat next round")
    await dee.sees("You have a seat, and will be dealt in next round.")
    await expect(tv.page.locator(".score-rows li").last).to_have_text("DeeReady7Plays next round")


@pytest.mark.parametrize("bots", [[], ["easy"]])
async def test_no_new_seat_is_offered_at_a_full_table(sit_down, new_player, bots):
    names = ["Ann", *bots, *(f"Guest {number}" for number in range(9))][:10]
    (ann,) = await sit_down(dict.fromkeys(names, "r1 r2"), 1, edition="classic")
    dee = await new_player()
    await dee.join(CODE, "Dee")
    await dee.sees("The host has been asked" if bots else "The table is full")
    await expect(ann.page.locator(".offer button")).to_have_text(
        ["Take over from easy", "Not now"] if bots else []
    )
    await ann.tap("Menu")
    await expect(ann.page.get_by_role("option", name="New seat next round")).to_have_count(0)
