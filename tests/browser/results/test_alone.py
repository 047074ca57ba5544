"""Games alone: their bots, the record, and the deal of the day."""

import json

import pytest
from playwright.async_api import expect

from tests.records.helpers import STORED

pytestmark = pytest.mark.asyncio(loop_scope="session")

RECORD = (STORED / "own-record-1.json").read_bytes()


async def load(player, content):
    file = {"name": "mine.json", "mimeType": "text/plain", "buffer": content}
    await player.page.locator(".record [type=file]").set_input_files(file)


async def test_home_remembers_the_number_and_level_of_the_bots(new_player):
    ann = await new_player()
    await ann.go()
    await ann.open_more()
    await ann.page.get_by_label("Number of bots").select_option("4 bots")
    await ann.page.get_by_label("Level of the bots").select_option("Hard")
    await ann.page.reload()
    await ann.tap("Play Showdown", "Menu")
    await expect(ann.page.locator(".seat")).to_have_count(5)
    await expect(ann.page.get_by_label("Level of Bix")).to_have_value("hard")


async def test_a_record_is_loaded_added_to_once_and_saved(server, sit_down):
    (ann,) = await sit_down({"Ann": "r1", "easy": "g1 g2"}, edition="classic", target=0)
    await ann.tap("red 1")
    await ann.sees("You win!")
    await ann.reload()
    await ann.tap("Home", "Your record")
    await load(ann, b"\xef\xbb\xbf" + RECORD)
    await ann.sees("5 matches were added.")
    await load(ann, RECORD.decode().encode("utf-16"))
    await ann.sees("It had nothing new.")
    tiles = ann.page.locator(".record-tiles dd")
    await expect(tiles.nth(0)).to_have_text("5")
    await expect(tiles.nth(1)).to_have_text("6")
    await expect(tiles.last).to_have_text("0.24 s")
    await expect(ann.page.locator(".weeks b")).to_have_text(["0.45 s", "0.38 s", "0.30 s"])
    async with ann.page.expect_download() as download:
        await ann.tap("Save to a file")
    saved = json.loads((await (await download.value).path()).read_bytes())
    assert [each for each in saved["results"] if each in json.loads(RECORD)["results"]] != []
    assert len(saved["results"]) == 6


async def test_streaks_are_counted_and_a_bad_file_changes_nothing(new_player):
    ann = await new_player()
    await ann.go()
    await ann.tap("Your record")
    for content, words in (
        (b"[1]", "mine.json is not a record"),
        (RECORD[:200], "mine.json is damaged."),
        (RECORD.replace(b'"version": 1', b'"version": 2'), "from a newer Flashdown"),
    ):
        await load(ann, content)
        await ann.sees(words)
        await ann.sees("Finish a game, and it shows here.")
    await load(ann, RECORD)
    await expect(ann.page.locator(".record-tiles dd")).to_have_text(["4", "5", "1", "3", "1", "0.24 s"])
