"""A finished round, played back."""

import json

import pytest
from playwright.async_api import expect

from flashdown.table import timing
from tests.browser.autoplay import finish_round, until_sheet
from tests.browser.browsers import IN_STEP
from tests.records.helpers import EVENTFUL, STORED

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def hands(player):
    return await player.page.locator(".open-cards").evaluate_all("(all) => all.map((each) => each.ariaLabel)")


async def open_file(player, content):
    async with player.page.expect_file_chooser() as chooser:
        await player.tap("Open a file")
    await (await chooser.value).set_files({"name": "round.json", "mimeType": "text/plain", "buffer": content})


async def test_a_round_is_played_stepped_and_scrubbed(server, sit_down):
    ann, bob = await sit_down(
        {"Ann": "r1 r2", "Bob": "r3 g2 g4"}, player=IN_STEP, edition="classic", draw="r9 " * 20
    )
    await ann.tap("Draw")
    await finish_round(server, [ann, bob])
    await ann.tap("Watch again")
    await expect(ann.page.locator(".open-hand")).to_have_count(2)
    assert await hands(ann) == ["red 3, green 2, and green 4", "red 1 and red 2"]

    scrubber = ann.page.get_by_role("slider")
    await ann.tap("One move on", "Play back")
    await server.pass_time(2300)
    await ann.tap("Pause")
    await server.pass_time(5000)
    await expect(scrubber).to_have_value("3")
    await ann.key("ArrowLeft")
    await expect(scrubber).to_have_value("2")
    await scrubber.fill(await scrubber.get_attribute("max"))
    await expect(ann.page.locator(".replay-happened")).to_contain_text("is out of cards!")
    await ann.page.go_back()
    await expect(ann.page.locator("dialog")).to_have_count(0)
    await expect(ann.page.locator(".sheet")).to_be_visible()


async def test_a_mark_leads_to_its_reason_which_a_small_phone_shows_with_ten_hands(new_player):
    ann = await new_player((320, 568))
    await ann.go()
    await open_file(ann, json.dumps(EVENTFUL).encode())
    await expect(ann.page.locator(".replay-mark")).to_have_count(3)
    reason = "Ann could have played the very last card here: red 1 fitted."
    await ann.tap("Cy guessed that the +4 was a bluff, so Bob had to draw instead.")
    await expect(ann.page.get_by_role("slider")).to_have_value("3")
    await ann.tap(reason)
    await expect(ann.page.locator(".replay-reason")).to_have_text(reason)
    await expect(ann.page.locator(".open-cards [data-raised]")).to_have_count(1)
    for part in await ann.page.locator(".replay-reason, .replay-mark button, [data-lit]").all():
        await expect(part).to_be_in_viewport(ratio=1)


async def test_any_round_of_the_match_can_be_chosen_and_the_next_deal_ends_it(server, sit_down):
    ann, bob = await sit_down({"Ann": "r1", "Bob": "g1 g2"}, player=IN_STEP, edition="classic", hand_size=3)
    await ann.tap("red 1")
    await until_sheet(server, ann, bob)
    for player in (ann, bob):
        await player.tap("Next round")
    await server.pass_time(timing.COUNT_IN)
    await finish_round(server, [ann, bob])
    await expect(bob.page.locator(".chart-line text:not(.chart-earlier)")).to_have_count(2)
    await bob.tap("Watch again")
    await bob.page.get_by_label("Round", exact=True).select_option("Round 1")
    await expect(bob.page.locator(".open-cards").first).to_have_accessible_name("red 1")
    await ann.tap("Next round", "Start now")
    await expect(bob.page.locator(".table")).to_be_visible()
    await expect(bob.page.locator("dialog")).to_have_count(0)


async def test_a_round_of_the_first_release_opens_from_home_and_other_files_say_why_not(new_player):
    ann = await new_player()
    await ann.go()
    for content, words in (
        (b"", "That file is empty."),
        (b"\n\nDear Gran,", "it cannot be read at line 3"),
        (b'{"<b>": 1}', "round.json: That file is not a saved round."),
        (b'{"names": ["Zo\xeb"]}', "Line 1 of that file is not Unicode text."),
        (b"\x89PNG" + b"." * 3_000_000, "That file is a picture."),
        (b" " * 3_000_000, "That file is too large."),
    ):
        await open_file(ann, content)
        await ann.sees(words)
        await ann.tap("Close")
    await open_file(ann, b'{"kind": "flashdown table"}')
    await ann.sees("file is damaged, so nothing was opened")
    ann.errors.clear()  # The browser logs each refusal.
    await open_file(ann, (STORED / "round-1.json").read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    await expect(ann.page.locator(".open-hand")).to_have_count(4)


async def test_a_file_shows_its_players_own_pictures(new_player):
    ann = await new_player()
    await ann.go()
    saved = json.loads((STORED / "round-2.json").read_bytes())
    saved["looks"][0] = {"picture": "dragon", "tint": "mint"}
    await open_file(ann, json.dumps(saved).encode())
    avatar = ann.page.locator(".open-hand", has_text="Ann").locator(".avatar")
    await expect(avatar).to_have_attribute("data-picture", "dragon")
    await expect(avatar).to_have_attribute("data-tint", "mint")
    await expect(ann.page.locator(".open-hand .avatar[data-picture]")).to_have_count(1)


async def test_a_round_that_cannot_be_fetched_says_why(server, sit_down):
    ann, _ = await sit_down({"Ann": "r1", "Bob": "g1 g2"}, edition="classic")
    await ann.tap("red 1", "Watch again")
    await expect(ann.page.locator(".open-hand")).to_have_count(2)
    await ann.tap("Close")
    await server.stop()
    await ann.sees("No connection")
    await ann.tap("Watch again")
    await expect(ann.page.locator("dialog .problem")).to_contain_text("connection")
    await server.start()
