import pytest
from playwright.async_api import expect

from flashdown.table.messages import Tally
from tests.browser.units import open_unit, says, start

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def type_points(screen, points):
    for number, typed in points.items():
        await screen.page.get_by_label(f"Points left for Player {number}").fill(typed)
    await screen.tap("Save")


async def totals_are(screen, *totals):
    await expect(screen.page.locator(".total")).to_have_text([str(each) for each in totals])


@pytest.mark.parametrize(
    ("way", "totals", "winner"), [("Winner takes", (102, 0, 545), 5), ("Lowest wins", (505, 117, 25), 5)]
)
async def test_a_match_is_scored_from_tapped_cards_and_typed_totals(new_player, way, totals, winner):
    screen = await open_unit(new_player, "Flash unit", (1, 2, 5))
    await screen.tap("Scores")
    await screen.choose(way)
    await screen.tap("Back to the unit")
    await start(screen)
    await screen.tap("Play/Pause", "Round over")
    await screen.choose("Player 1")
    await screen.tap("7", "Wild", "9", "Take back 9", "SLAP")
    await type_points(screen, {5: " 20 + \uff15 "})
    await screen.sees("Round 1: Player 1 went out")
    await screen.tap("Back to the unit")
    await start(screen)
    await screen.tap("Play/Pause", "Round over")
    await screen.choose("Player 5")
    await type_points(screen, {1: "505", 2: "40"})
    await totals_are(screen, *totals)
    await expect(screen.page.locator(".headline")).to_contain_text(f"Player {winner} wins!")


async def test_a_mistyped_score_is_explained_and_any_round_can_be_corrected(server, new_player):
    screen = await open_unit(new_player, "Showdown unit")
    await screen.tap("Scores", "Add a player", "Score a round")
    await screen.choose("Player 1")
    for typed, message in [
        ("", "Player 3 has no points yet."),
        ("2O", "“2O” is not a score for Player 3."),
        ("-5", "“-5” is not a score"),
        ("1.5", "“1.5” is not a score"),
        ("<b>1", "“<b>1” is not a score"),
        ("9999", "too many for Player 3: the whole deck is worth 1400."),
    ]:
        await type_points(screen, {2: "800", 3: typed})
        await screen.sees(message)
    assert server.heard(Tally) == []
    await type_points(screen, {3: "800"})
    await screen.sees("These add up to more than the whole deck")
    await type_points(screen, {3: "0"})
    await screen.sees("Player 1 wins!")
    await screen.tap("Score a round")
    await screen.choose("Player 2")
    await type_points(screen, {1: "1", 3: "2"})
    await screen.tap("Correct round 1")
    await type_points(screen, {2: "80"})
    await totals_are(screen, 80, 3, 0)
    await expect(screen.page.locator(".headline")).to_be_hidden()
    await screen.tap("Undo last round", "Undo last round")
    await totals_are(screen, 80, 0, 0)


async def test_a_correction_that_was_left_open_is_not_taken_for_the_next_round(new_player):
    screen = await open_unit(new_player, "Flash unit", (1, 2))
    await screen.tap("Scores", "Score a round")
    await screen.choose("Player 1")
    await type_points(screen, {2: "30"})
    await screen.tap("Correct round 1", "Close")
    await start(screen)
    await screen.tap("Play/Pause", "Round over")
    await screen.choose("Player 1")
    await type_points(screen, {2: "55"})
    await totals_are(screen, 85, 0)


@pytest.mark.parametrize("restart", [False, True])
async def test_a_reload_or_a_restart_keeps_the_players_the_speed_and_the_scores(server, new_player, restart):
    screen = await open_unit(new_player, "Flash unit", (3, 6))
    await screen.choose("4 s")
    await screen.tap("Scores", "Score a round")
    await screen.choose("Player 6")
    await type_points(screen, {3: "42"})
    await screen.page.get_by_label("Name of Player 6").fill("<i>Gran")
    await screen.tap("Back to the unit")
    await start(screen, seat=1)
    await screen.page.goto("about:blank")
    if restart:
        await server.stop()
        await server.start()
    await screen.go()
    await screen.tap(
        *(["Flash unit Player 3 0 · <i>Gran 42"] if restart else ["Use real cards", "Flash unit"])
    )
    await says(screen, "Paused")
    await expect(screen.page.get_by_role("radio", name="4 s")).to_be_checked()
    await screen.tap("Play/Pause")
    await server.pass_time(3000)
    await says(screen, "<i>Gran's turn")
    await screen.tap("Play/Pause", "Scores")
    await totals_are(screen, 0, 42)
