"""axe-core, with all its default rules, on every screen and state."""

import pytest

from flashdown.table.people import door
from tests.browser.autoplay import finish_round, race, until_catch, until_cue, until_sheet
from tests.browser.axe import NEEDS_AXE, Audit
from tests.browser.browsers import IN_STEP
from tests.browser.player import LAPTOP, PHONE
from tests.table.harness import CODE

pytestmark = [pytest.mark.asyncio(loop_scope="session"), NEEDS_AXE]


@pytest.fixture
def audit():
    return Audit()


async def test_the_audit_can_fail(new_player, audit):
    ann = await new_player()
    await ann.go()
    await ann.button("Play Flash").wait_for()
    await ann.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    await audit(ann, "Play Flash")
    assert any("button-name" in found for found in audit.violations)


async def test_home_name_and_lobby(new_player, audit):
    ann, bob = await new_player(), await new_player(LAPTOP)
    for player in (ann, bob):
        await player.go()
        await audit(player, "Play Flash")
    await ann.tap("Play with friends", "Make a table")
    await audit(ann, "Type a name first.")
    code = await ann.host("Ann")
    await bob.go(code)
    await audit(bob, "Join Ann for Flash")
    await bob.join(code, "Bob")
    await ann.tap("Add a bot", "Boost Bob")
    for player in (ann, bob):
        await player.open_settings()
        for summary in ("More", "How to play", "Friends elsewhere?"):
            await player.touch(player.page.locator("summary", has_text=summary))
    await audit(ann, "Waiting for Bob.")
    await audit(bob, "when you are.")
    await ann.tap("Play")
    await audit(ann, "Not ready yet: Bob.")
    await bob.tap("I'm ready")
    await bob.resize(PHONE)
    await audit(bob, "Ready! Ann will start the game.")
    audit.passes()


async def test_each_farewell(server, new_player, audit, monkeypatch):
    ann, bob = await new_player(), await new_player()
    await bob.go("ZZZZ")
    await audit(bob, "There is no table with the code")
    server.store.records[CODE] = [b"torn"]
    await bob.go(CODE)
    await audit(bob, "cannot be opened")
    code = await ann.host("Ann")
    await bob.join(code, "Bob")
    other_tab = await new_player(beside=bob)
    await other_tab.go(code)
    await audit(bob, "open in another window")
    await ann.tap("Remove Bob", "Remove")
    await audit(other_tab, "taken you off this table")
    await other_tab.tap("Ask to come back")
    await audit(other_tab, "Ann has to agree")
    await audit(ann, "asks to come back")
    await ann.tap("Not now")
    monkeypatch.setattr(door, "MAX_WATCHERS", 0)
    await other_tab.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    await other_tab.go(code)
    await audit(other_tab, "This table is full.")
    await ann.touch(ann.page.get_by_label("Lock table"))
    await other_tab.tap("Try again")
    await audit(other_tab, "This table is locked.")
    monkeypatch.setattr(door, "WIRE_VERSION", door.WIRE_VERSION + 1)
    await other_tab.tap("Try again")
    await audit(other_tab, "The game has been updated.")
    audit.passes()


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
async def test_the_flash_table_and_its_drawer(server, sit_down, audit, size):
    hands = {"Ann": "r-slap wild-draw4 r1 g2", "Bob": "g1 y2 b3"}
    ann, bob = await sit_down(hands, player=IN_STEP | {"size": size})
    await audit(ann, "Your turn")
    await audit(bob, "Ann's turn")
    await ann.tap("Wild Draw Four")
    await audit(ann, "Choose a colour")
    server.dice.picks.extend([1, 0])
    await ann.tap("red", "Player Button")
    await audit(bob, "It is a bluff if Ann")
    await bob.tap("Challenge")
    await audit(bob, "Only you see what Ann held")
    await bob.tap("Draw", "Player Button")
    await ann.tap("red SLAP", "SLAP")
    await audit(ann, "Ready…")
    await until_cue(server, ann)
    await audit(ann, "SLAP!")
    await race(server, (ann, 200), (bob, 400))
    await audit(bob, "You were slowest by")
    await server.pass_time(1500)
    await ann.tap("Pause")
    await audit(bob, "Ann paused the game.")
    await ann.tap("How to play")
    await audit(ann, "Special cards")
    await ann.tap("Log")
    await audit(ann, "You played red SLAP.")
    await ann.tap("Table", "New match")
    await audit(ann, "Start again from 0 points?")
    await ann.tap("Close", "Resume", "Send an emoji")
    await audit(ann, "Get ready…")
    audit.passes()


async def test_the_showdown_table_a_watcher_and_the_sheets(server, sit_down, new_player, audit):
    hands = {"Ann": "wild-showdown r1 r2", "Bob": "r6 g1 y2", "easy": "b1 b2 b3"}
    ann, bob = await sit_down(hands, edition="showdown", player=IN_STEP)
    await audit(ann, "Your turn")
    await ann.tap("Wild Showdown", "red")
    await audit(ann, "Against whom?")
    await ann.tap("Bob")
    await audit(ann, "For how many cards?")
    await ann.tap("2 cards")
    await audit(bob, "Duel for 2 cards")
    await bob.tap("Timer")
    await server.pass_time(500)
    await audit(bob, "Wait…")
    await bob.tap("Paddle")
    await audit(ann, "Too early!")
    await server.pass_time(500)
    await audit(ann, "Bob went too early")
    dee = await new_player(**IN_STEP)
    await dee.join(CODE, "Dee")
    await audit(ann, "Dee wants to play.")
    await ann.tap("Not now")
    await audit(dee, "Ask for a seat")
    await finish_round(server, [ann, bob])
    await audit(ann, "First to 500 wins.")
    await until_sheet(server, dee)
    await audit(dee, "Ask for a seat")
    audit.passes()


async def test_claiming_a_seat_and_your_games(sit_down, new_player, audit):
    (ann,) = await sit_down({"Ann": "r1 r2", "Bob": "g1 g2"}, 1, edition="classic")
    borrowed = await new_player()
    await borrowed.go(CODE)
    await audit(borrowed, "I am Bob")
    await borrowed.tap("I am Bob")
    await audit(ann, "Give the seat back")
    await ann.go()
    await ann.tap("Tidy up")
    await audit(ann, "Your games")
    audit.passes()


async def test_a_lesson_and_its_end(server, new_player, audit):
    ann = await new_player(**IN_STEP)
    await ann.go()
    await ann.tap("Learn Showdown")
    await ann.sees("Get ready…")
    await server.pass_time(3000)
    await audit(ann, "tap your red 5")
    await ann.tap("red 5")
    await until_catch(server, ann)
    await audit(ann, "Press Catch!")
    await finish_round(server, [ann])
    await audit(ann, "You did it!")
    audit.passes()


async def test_the_shared_screen_and_the_end_of_a_match(server, sit_down, new_player, audit):
    hands = {"Ann": "r5x1 r1", "Bob": "wild wild-draw4 y2"}
    ann, bob = await sit_down(hands, edition="showdown", scores=(490, 20), player=IN_STEP)
    tv = await new_player(LAPTOP, **IN_STEP)
    await tv.go(f"{CODE}?screen")
    await audit(tv, "Ann's turn")
    await ann.tap("UNO!", "red 5 (duel for 1)", "Timer")
    await audit(tv, "watch your phones!")
    await race(server, (ann, 200), (bob, 400))
    await audit(tv, "Bob was slowest")
    await server.pass_time(1500)
    await bob.tap("Wild", "red")
    await ann.tap("red 1")
    await until_sheet(server, ann, tv)
    await audit(ann, "Honours")
    await audit(tv, "Ann wins!")
    await ann.resize(LAPTOP)
    await audit(ann, "Reactions")
    await ann.tap("Change game or players")
    await audit(tv, "Waiting for Bob.")
    audit.passes()


async def test_the_games_on_one_screen(server, new_player, audit):
    screen = await new_player(**IN_STEP)
    await screen.go()
    await screen.tap("Use real cards")
    await screen.touch(screen.page.locator("summary"))
    await audit(screen, "Each Reverse is a SLAP.")
    await screen.tap("Flash unit", "Player Button 1", "Player Button 2")
    await audit(screen, "Deal, then press Play/Pause.")
    await screen.tap("Play/Pause")
    await server.pass_time(10_500)
    await audit(screen, "Time's up!")
    await screen.tap("Play/Pause", "Round over")
    await screen.choose("Player 1")
    await screen.tap("Save")
    await audit(screen, "has no points yet")
    await screen.tap("7", "Save")
    await audit(screen, "Round 1: Player 1 went out")
    await screen.tap("Close", "Home", "Use real cards", "Showdown unit")
    await audit(screen, "Scores")
    await screen.tap("How to play")
    await audit(screen, "Reset the unit")
    await screen.tap("Close", "Home", "Pass and play", "Add a bot")
    await audit(screen, "A cover hides each hand")
    await screen.tap("Remove Bot 1", "Play")
    await screen.sees("Get ready")
    await server.pass_time(3000)
    await audit(screen, "Tap to see your cards")
    audit.passes()


async def test_the_launcher_at_a_table_and_alone(server, sit_down, audit):
    ann, bob = await sit_down({"Ann": "r-hit2 r1 r2", "Bob": "g1 g2"}, player=IN_STEP, edition="attack")
    await audit(ann, "Your turn")
    await ann.tap("red Hit 2")
    await audit(bob, "Press the launcher.")
    await bob.tap("Press the launcher")
    await audit(bob, "Will it fire…?")
    await ann.go()
    await ann.tap("Use real cards", "Attack launcher")
    await audit(ann, "Scores")
    server.dice.shots.extend([4, 4])
    await ann.tap("Press the launcher")
    await server.pass_time(1000)
    await audit(ann, "Take 4 cards")
    audit.passes()
