"""The language comes from the browser, until it is changed by hand."""

import json
from importlib.resources import files

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


def words(language, key):
    return json.loads((files("flashdown") / f"web/text/{language}.json").read_bytes())[key]


async def speaks(player, language, key, **values):
    await player.sees(words(language, key).format(**values))
    await expect(player.page.locator("html")).to_have_attribute("lang", language)


async def test_the_browser_picks_the_language(new_player):
    ann = await new_player(locale="pt-BR")
    asked = []
    ann.page.on("request", lambda request: asked.append(request.url))
    await ann.go()
    await speaks(ann, "pt", "home.friends")
    assert [url.rpartition("/")[2] for url in asked if "/text/" in url] == ["pt.json"]
    note = words("pt", "preferences.language.by_model")
    await expect(ann.page.locator(f'optgroup[label="{note}"] [value=de]')).to_have_text("Deutsch")


async def test_a_language_chosen_by_hand_is_kept_and_is_each_players_own(sit_down):
    ann, bob = await sit_down({"Ann": "r1 r2", "Bob": "g1 g2"})
    await ann.tap("Menu")
    await ann.page.get_by_label("Language").select_option("fr")
    await speaks(ann, "fr", "control.draw")
    await expect(ann.page.locator(".held")).to_have_count(2)
    await speaks(bob, "en", "prompt.turn_of", seat="Ann")
    await ann.go()
    await speaks(ann, "fr", "home.friends")
    await ann.page.get_by_label(words("fr", "preferences.language")).select_option("es")
    await speaks(ann, "es", "home.friends")
