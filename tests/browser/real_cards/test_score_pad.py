import csv

import pytest
from playwright.async_api import expect

from flashdown.table.protocol.messages import EnterRound, Hello, Stand
from tests.browser.layout import layout_faults
from tests.browser.line import LINE
from tests.browser.tiers import everywhere
from tests.browser.units import open_unit, says, start

pytestmark = pytest.mark.asyncio(loop_scope="session")

SMALLEST = (320, 568)


def field(screen, number):
    return screen.page.get_by_label(f"Points left for Player {number}")


async def type_points(screen, points):
    for number, typed in points.items():
        await field(screen, number).fill(typed)
    await screen.tap("Save")


async def type_into(screen, label, typed):
    await screen.page.get_by_label(label).fill(typed)
    await screen.page.get_by_label(label).blur()


async def score(screen, out, points):
    await screen.tap("Score a round")
    await screen.choose(f"Player {out}")
    await type_points(screen, points)


async def begun_round(new_player, **options):
    """A pad of three, on which Player 1 has gone out and Player 2's hand is next."""
    screen = await open_unit(new_player, "Showdown unit", **options)
    await screen.tap("Scores", "Add a player", "Score a round")
    await screen.choose("Player 1")
    return screen


async def lose_connection(screen):
    """The page's socket closes, and finds no server until `regain_connection`."""
    await screen.page.evaluate("window.line.cut()")
    await expect(screen.page.get_by_role("dialog").get_by_text("No connection.")).to_be_visible()


async def regain_connection(screen):
    await screen.page.evaluate("window.line.mend()")
    await expect(screen.page.get_by_role("dialog").get_by_text("No connection.")).to_be_hidden()
    await screen.server.settle()


async def totals_are(screen, *totals):
    await expect(screen.page.locator(".total")).to_have_text([str(each) for each in totals])


@pytest.mark.parametrize(
    ("way", "totals", "winner"),
    [("Winner takes", (102, 0, 545), 5), *everywhere(("Lowest wins", (505, 117, 25), 5))],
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
        ("<b>1", "“<b>1” is not a score"),
        ("9999", "too many for Player 3: the whole deck is worth 1400."),
    ]:
        await type_points(screen, {2: "800", 3: typed})
        await screen.sees(message)
    assert server.heard(EnterRound) == []
    await type_points(screen, {3: "800"})
    await screen.sees("These add up to more than the whole deck")
    await type_points(screen, {3: "0"})
    await screen.sees("Player 1 wins!")
    await type_into(screen, "Points to win", "900")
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


@pytest.mark.parametrize("restart", [True, *everywhere(False)])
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
        *(["Flash unit Player 3: 0 · <i>Gran: 42"] if restart else ["Use real cards", "Flash unit"])
    )
    await says(screen, "Paused")
    await expect(screen.page.get_by_role("radio", name="4 s")).to_be_checked()
    await screen.tap("Play/Pause")
    await server.pass_time(3000)
    await says(screen, "<i>Gran's turn")
    await screen.tap("Play/Pause", "Scores")
    await totals_are(screen, 0, 42)


async def test_tapped_cards_add_to_what_was_typed_and_never_replace_it(server, new_player):
    screen = await begun_round(new_player)
    points = field(screen, 2)
    for typed, total in [("20+", "25"), ("20 + 7 + ", "32"), ("+", "5"), ("0", "5"), ("", "5")]:
        await points.fill(typed)
        await screen.tap("5")
        await expect(points).to_have_value(total)
        await screen.tap("Take back 5")
        await expect(points).to_have_value(typed)
    for typed, message in [("2O", "“2O” is not"), ("-9", "“-9” is not"), ("9" * 30, "too many")]:
        await points.fill(typed)
        await screen.tap("5")
        await screen.sees(message)
        await expect(points).to_have_value(typed)
    await type_points(screen, {2: "20+", 3: "1"})
    await screen.sees("The sum for Player 2 ends in a plus.")
    assert server.heard(EnterRound) == []
    await screen.tap("Wild")
    await points.fill("3")
    await expect(screen.button("Take back Wild")).to_have_count(0)
    await screen.tap("7")
    await screen.choose("Player 2")
    await screen.tap("9")
    await screen.choose("Player 1")
    await screen.tap("Save")
    await totals_are(screen, 11, 0, 0)


async def test_the_keypad_stays_under_the_finger(new_player):
    screen = await begun_round(new_player, size=SMALLEST)
    await screen.button("7").scroll_into_view_if_needed()
    box = await screen.button("7").bounding_box()
    for _ in range(8):
        await screen.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    await expect(field(screen, 2)).to_have_value("56")


async def test_the_plus_key_keeps_the_focus_in_the_field(new_player):
    screen = await begun_round(new_player)
    points = field(screen, 3)
    await screen.touch(points)
    await points.evaluate("field => field.addEventListener('blur', () => field.dataset.left = 'yes')")
    await screen.tap("Plus")
    await screen.key("2", "0", "Control+a")
    await screen.tap("Plus", "Plus")
    await screen.key("7")
    await expect(points).to_have_value("20+7")
    await screen.sees("= 27")
    assert await points.get_attribute("data-left") is None


@pytest.mark.parametrize(
    ("way", "totals"), [("Winner takes", (70, 0, 30, 0)), *everywhere(("Lowest wins", (10, 90, 0, 90)))]
)
async def test_removal_asks_first_and_the_player_can_be_brought_back(new_player, way, totals):
    screen = await begun_round(new_player)
    await screen.choose("Player 3")
    await type_points(screen, {1: "10", 2: "20"})
    await screen.choose(way)
    await type_into(screen, "Name of Player 3", "<i>Gran")
    await screen.tap("Remove <i>Gran", "Cancel")
    assert screen.server.heard(Stand) == []
    await screen.tap("Remove <i>Gran", "Remove")
    await score(screen, 1, {2: "70"})
    await screen.tap("Add a player", "Bring back <i>Gran")
    await expect(screen.button("Remove <i>Gran")).to_be_visible()
    await totals_are(screen, *totals)


async def test_a_correction_adds_a_missed_player_or_takes_one_out(new_player):
    screen = await open_unit(new_player, "Showdown unit")
    await screen.tap("Scores")
    await score(screen, 1, {2: "30"})
    await screen.tap("Add a player", "Correct round 1", "Player 3 played too", "7", "Save")
    await totals_are(screen, 37, 0, 0)
    await screen.tap("Correct round 1", "Leave Player 2 out", "Remove", "Save")
    await totals_are(screen, 7, 0, 0)
    await screen.tap("Correct round 1", "Player 2 played too")
    await screen.choose("Player 2")
    await type_points(screen, {1: "1"})
    await totals_are(screen, 0, 8, 0)
    await screen.tap("Correct round 1", "Save")
    await totals_are(screen, 0, 8, 0)


async def test_after_a_win_a_new_match_is_the_way_on(new_player):
    screen = await open_unit(new_player, "Flash unit", (1, 2))
    await screen.resize(SMALLEST)
    await screen.tap("Scores")
    await type_into(screen, "Points to win", "100")
    await score(screen, 1, {2: "120"})
    await screen.tap("Back to the unit")
    await start(screen)
    await screen.tap("Play/Pause", "Round over")
    await expect(screen.page.locator(".headline h3")).to_be_in_viewport(ratio=1)
    await expect(screen.button("New match")).to_be_in_viewport(ratio=1)
    await expect(screen.button("Score a round")).to_have_count(0)
    await screen.tap("New match", "New match")
    await score(screen, 2, {1: "5"})
    await totals_are(screen, 0, 5)
    await expect(screen.page.get_by_label("Points to win")).to_have_value("100")


@pytest.mark.parametrize("leave", ["reload", *everywhere("Back", "Close")])
async def test_a_half_entered_round_is_kept(server, new_player, leave):
    screen = await begun_round(new_player)
    await screen.tap("7", "Wild")
    await field(screen, 3).fill("20+")
    hellos = len(server.heard(Hello))
    ways = {"Back": screen.page.go_back, "Close": lambda: screen.tap("Close"), "reload": screen.page.reload}
    await ways[leave]()
    await screen.tap("Scores", "Finish round 1", "Take back 7")
    assert len(server.heard(Hello)) == hellos + (leave == "reload")
    await expect(field(screen, 3)).to_have_value("20+")
    await screen.touch(field(screen, 3))
    await screen.tap("5", "Save")
    await totals_are(screen, 75, 0, 0)
    await screen.tap("Score a round")
    await expect(screen.page.get_by_role("radio", checked=True)).to_have_count(0)


async def test_back_closes_a_dialog_with_what_was_typed_and_then_leaves_the_unit(new_player):
    screen = await open_unit(new_player, "Showdown unit")
    await screen.tap("Scores")
    await screen.page.get_by_label("Name of Player 1").fill("Ann")
    await screen.page.go_back()
    await screen.tap("How to play")
    await screen.page.go_back()
    await screen.tap("Scores", "Score a round")
    await screen.choose("Ann")
    await screen.tap("Close")
    await screen.page.evaluate("history.back()")
    await screen.sees("You hold the cards.")


async def test_a_draft_belongs_to_one_round_of_one_table(new_player):
    screen = await begun_round(new_player)
    await type_points(screen, {2: "1", 3: "2"})
    await screen.tap("Score a round")
    await screen.choose("Player 1")
    await field(screen, 3).fill("40")
    await screen.tap("Close", "Scores", "Correct round 1", "5", "Close", "Scores")
    await screen.sees("A correction is not saved yet")
    await screen.tap("Correct round 1", "Save", "Remove Player 3", "Remove", "Finish round 2")
    await expect(field(screen, 2)).to_have_value("")
    await expect(field(screen, 3)).to_have_value("40")
    await screen.tap("Close", "Scores", "Undo last round")
    await screen.sees("What you entered and did not save goes too.")
    await screen.tap("Undo last round")
    await score(screen, 1, {2: "6"})
    await screen.tap("Score a round")
    await screen.choose("Player 1")
    await screen.tap("9", "Discard", "Discard", "Score a round", "Cancel", "New match", "New match")
    await screen.tap("Score a round")
    await screen.choose("Player 1")
    address = screen.page.url
    await screen.tap("Close", "Home", "Use real cards", "Flash unit", "Player Button 1", "Player Button 2")
    await screen.tap("Scores", "Score a round")
    await expect(screen.page.get_by_role("radio", checked=True)).to_have_count(0)
    await screen.page.goto(address)
    await screen.tap("Scores", "Finish round 1", "Close", "How to play", "Reset the unit", "Reset the unit")
    await screen.tap("Scores")
    await expect(screen.button("Score a round")).to_be_visible()


async def test_the_form_says_that_there_is_no_connection_for_as_long_as_there_is_none(new_player):
    screen = await begun_round(new_player, script=LINE)
    await lose_connection(screen)
    await type_points(screen, {2: "30", 3: "4"})
    await screen.sees("There is no connection")
    await regain_connection(screen)
    await expect(screen.page.get_by_role("dialog").get_by_role("alert")).to_have_count(0)
    await screen.tap("Save")
    await totals_are(screen, 34, 0, 0)


@pytest.mark.parametrize("reload", [True, *everywhere(False)])
async def test_names_and_settings_wait_for_a_connection(new_player, reload):
    screen = await open_unit(new_player, "Showdown unit", script=LINE)
    await screen.tap("Scores")
    await score(screen, 1, {2: "120"})
    await screen.page.evaluate("line.deaf = true")
    await type_into(screen, "Name of Player 1", "Ann")
    await lose_connection(screen)
    await type_into(screen, "Points to win", "100")
    await screen.choose("Lowest wins")
    await expect(screen.page.get_by_label("Name of Player 1")).to_have_value("Ann")
    if reload:
        await screen.page.reload()
        await screen.tap("Scores")
    else:
        await regain_connection(screen)
    await totals_are(screen, 0, 120)
    await screen.page.reload()
    await screen.tap("Scores")
    await screen.sees("Ann wins!")


async def test_a_correction_in_pairs_offers_only_points_that_were_entered(new_player):
    screen = await open_unit(new_player, "Flash unit", (1, 2, 3, 4), size=SMALLEST)
    await screen.tap("Scores")
    await screen.touch(screen.page.get_by_role("switch", name="Partners"))
    await score(screen, 1, {2: "0", 4: "30"})
    await screen.tap("Correct round 1")
    await screen.choose("Player 4")
    await expect(field(screen, 3)).to_have_value("")
    await type_points(screen, {1: "5"})
    await screen.sees("Player 3 has no points yet.")
    await screen.tap("Discard", "Discard")
    note = screen.page.get_by_text("Cards not counted yet: Player 3")
    await expect(note).to_have_count(0)
    await screen.choose("Lowest wins")
    await expect(note).to_be_visible()
    assert await layout_faults(screen, scrolls=True) == []
    await screen.tap("Correct round 1")
    await expect(field(screen, 2)).to_have_value("0")
    await type_points(screen, {3: "7"})
    await totals_are(screen, 7, 7, 30, 30)
    await expect(note).to_have_count(0)


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_round_is_asked_for_again_only_if_it_was_lost(server, new_player, arrives):
    screen = await begun_round(new_player, script=LINE)
    await screen.page.evaluate("line.losesAnswers = true" if arrives else "line.deaf = true")
    await type_points(screen, {2: "30", 3: "4"})
    await lose_connection(screen)
    await regain_connection(screen)
    await expect(screen.page.get_by_text("If your move is missing")).to_have_count(int(not arrives))
    if not arrives:
        await screen.tap("Save")
    await totals_are(screen, 34, 0, 0)


async def test_the_scores_download_with_names_as_text(new_player):
    screen = await open_unit(new_player, "Showdown unit")
    await screen.tap("Scores")
    await expect(screen.button("Download scores (CSV)")).to_have_count(0)
    await score(screen, 1, {2: "30"})
    await screen.tap("Add a player")
    await score(screen, 3, {1: "5", 2: "7"})
    await type_into(screen, "Name of Player 1", "=1+1")
    await type_into(screen, "Name of Player 3", 'Zoë, "Z"')
    async with screen.page.expect_download() as saving:
        await screen.tap("Download scores (CSV)")
    file = await saving.value
    assert file.suggested_filename == "flashdown-showdown-scores.csv"
    assert list(csv.reader((await file.path()).read_text("utf-8-sig").splitlines())) == [
        ["Round", "'=1+1", "Player 2", 'Zoë, "Z"', "Who went out?"],
        ["1", "30", "0", "", "'=1+1"],
        ["2", "0", "0", "12", 'Zoë, "Z"'],
        ["Total", "30", "0", "12", ""],
    ]
