"""Results and the log name whoever played, and speak to a player as "you"."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.autoplay import finish_round, race, until_sheet
from tests.browser.browsers import IN_STEP
from tests.table.harness import CODE
from tests.test_languages import entries_of

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_winner_stays_the_winner_and_a_newcomer_gets_nothing_of_theirs(
    server, sit_down, new_player
):
    hands = {"Ann": "r5x1 r1", "Bob": "wild y2 y3"}
    ann, bob = await sit_down(hands, edition="showdown", target=0, player=IN_STEP)
    await ann.tap("UNO!", "red 5 (duel for 1)", "Start the race")
    await race(server, (ann, 200), (bob, 400))
    await bob.tap("Wild", "red")
    await ann.tap("red 1")
    await until_sheet(server, ann, bob)
    await ann.tap("Menu", "Leave", "Leave")
    dee = await new_player()
    await dee.join(CODE, "Dee")
    await bob.tap("Take over from Pip")
    for player, note in ((bob, "Dee has the seat now"), (dee, "The seat is now yours")):
        await player.tap("Cards and points")
        await player.sees(note)
        await expect(player.page.locator(".headline h1")).to_have_text("Ann wins!")
        await expect(player.page.locator(".ceremony")).to_contain_text("AnnFastest hand")
        await expect(player.page.locator(".ceremony")).not_to_contain_text("Dee")
    await dee.reload()
    await expect(dee.page.locator(".personal-best")).to_have_count(0)
    await dee.tap("Home")
    await expect(dee.page.locator(".your-games small")).to_have_text(re.compile(r"^Ann:\s\d+ · Bob:\s0$"))


async def test_the_log_keeps_old_names_and_tells_who_came_left_and_took_over(sit_down, new_player):
    ann, bob = await sit_down({"Ann": "r1 r2 r3", "Bob": "r6 r7 r8"}, edition="classic")
    await ann.tap("red 1", "Menu", "Leave", "Leave")
    dee = await new_player()
    await dee.join(CODE, "Dee")
    await bob.tap("Take over from Pip")
    await expect(dee.page.locator(".happened")).to_have_text("Ann played red 1.")
    await bob.tap("red 6")
    await dee.tap("red 2", "Menu", "Log")
    await expect(dee.page.locator(".log li")).to_have_text(
        [
            "You played red 2.",
            "Bob played red 6.",
            "You took over from Pip.",
            "You came to the table.",
            "Pip, a bot, took over from Ann.",
            "Ann left the table.",
            "Ann played red 1.",
            "The first card is red 5.",
        ]
    )


async def test_someone_who_gave_no_name_is_their_animal_in_any_language(server, new_player):
    ann = await new_player(**IN_STEP)
    await ann.go()
    await ann.tap("Learn Showdown")
    await ann.sees("Get ready…")
    await finish_round(server, [ann])
    own = ann.page.locator(".score-rows .score-name").first
    await expect(own).to_contain_text("YouReady")
    name = await own.locator(".seat-name").text_content()
    animal = next(
        key for key, text in entries_of("en").items() if key.startswith("picture.") and text == name
    )
    await ann.tap("Menu")
    await ann.page.get_by_label("Language").select_option("de")
    await expect(own).to_have_text(entries_of("de")[animal] + "DuBereit")


async def test_unnamed_players_on_a_passed_screen_follow_the_language(new_player):
    screen = await new_player()
    await screen.go()
    await screen.tap("Pass and play")
    await screen.page.get_by_label("Name of Player 1").fill("Player")
    await screen.tap("Play", "Menu")
    await screen.page.get_by_label("Language").select_option("fr")
    await expect(screen.page.locator(".seat-name")).to_have_text(["Player", "Joueur 2"])


async def test_a_host_who_is_losing_races_is_told_so_as_you(server, sit_down):
    hands = {"Ann": "r5x1 r6x1 r7x1 r8x1 r1", "Bob": "r1 r2 r3"}
    ann, bob = await sit_down(hands, edition="showdown", player=IN_STEP)
    for number, reply in {5: ["red 1"], 6: ["UNO!", "red 2"], 7: ["red 3"]}.items():
        await ann.tap(f"red {number} (duel for 1)", "Start the race")
        await race(server, (bob, 200), (ann, 400))
        await server.pass_time(1500)
        await bob.tap(*reply)
    await until_sheet(server, ann, bob)
    await ann.sees("You have lost three races running.")


async def test_the_chosen_pace_is_explained_and_holds_after_a_lesson(server, new_player):
    ann = await new_player(**IN_STEP)
    await ann.go()
    await ann.open_more()
    await ann.choose("Normal 6 s a turn in Flash")
    await ann.tap("Learn Flash")
    await ann.sees("Get ready…")
    await finish_round(server, [ann])
    await ann.tap("Play Flash")
    await ann.sees("Get ready…")
    await ann.tap("How to play")
    await expect(ann.page.locator(".rules-options")).to_contain_text("Seconds for a turn6")
