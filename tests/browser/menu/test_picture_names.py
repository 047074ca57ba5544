"""Someone who gives no name is called by their animal."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_each_reader_has_the_animal_in_their_own_language_until_a_name_is_given(new_player):
    owl, fox = await new_player(), await new_player(locale="de")
    await owl.go()
    await owl.tap("Play with friends")
    await owl.choose("Owl")
    await owl.tap("Make a table")
    await fox.go(await owl.page.locator(".code").inner_text())
    await fox.choose("Fuchs")
    await fox.touch(fox.page.locator(".name-form > .big"))
    english, german = (each.page.locator(".roster-name > b") for each in (owl, fox))
    await expect(english).to_have_text(["Owl", "Fox"])
    await expect(german).to_have_text(["Eule", "Fuchs"])
    for each in (owl, fox):
        assert await each.page.evaluate("localStorage['flashdown.name']") is None

    await owl.tap("Change your picture")
    await owl.choose("Bee")
    await expect(german).to_have_text(["Biene", "Fuchs"])
    await owl.page.get_by_label("Your name").fill("Fox")
    await owl.key("Enter")
    await expect(english).to_have_text(["Fox", "Fox 2"])
