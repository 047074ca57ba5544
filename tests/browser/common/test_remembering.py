"""A browser remembers only the names that a table took, and nobody's picture changes in silence."""

import pytest
from playwright.async_api import expect

from tests.browser.kept import expected_refusals

pytestmark = pytest.mark.asyncio(loop_scope="session")

TOO_LONG = "Bartholomew the Magnificent"


async def remembered(player):
    return await player.page.evaluate("JSON.stringify({ ...localStorage })")


async def test_a_refused_name_is_remembered_nowhere(new_player):
    ann, bob = await new_player(), await new_player()
    await bob.go(await ann.host("Ann"))
    await bob.page.get_by_label("Your name").fill(TOO_LONG)
    await bob.tap("Join")
    await bob.sees("That name is too long.")

    await ann.tap("Change your picture")
    for name in ("Annie", TOO_LONG):
        await ann.page.get_by_label("Your name").fill(name)
        await ann.key("Enter")
    await ann.sees("That name is too long.")
    assert await ann.page.evaluate("localStorage['flashdown.name']") == '"Annie"'

    await bob.tap("Home", "Play with friends")
    await bob.page.evaluate("() => [1, 2].forEach(() => document.forms[0].requestSubmit())")
    await bob.sees("That name is too long.")
    await bob.tap("Home", "Pass and play")
    await bob.page.get_by_label("Name of Player 1").fill(TOO_LONG)
    await bob.tap("Play")
    await bob.sees("That name is too long.")
    assert TOO_LONG not in await remembered(bob)
    expected_refusals(bob, 400)


async def test_a_bad_name_that_is_remembered_already_stops_no_game(new_player):
    ann = await new_player()
    await ann.go()
    await ann.page.evaluate("name => localStorage['flashdown.name'] = JSON.stringify(name)", TOO_LONG)
    await ann.tap("Play Flash")
    await expect(ann.hand).to_have_count(7)
    assert TOO_LONG not in await remembered(ann)
    expected_refusals(ann, 400)


async def choosing(new_player, code, name, picture, tint):
    player = await new_player()
    await player.go(code)
    await player.page.get_by_label("Your name").fill(name)
    await player.tap("Change your picture")
    for each in (picture, tint):
        await player.choose(each)
    return player


async def test_someone_is_told_when_their_picture_is_taken_meanwhile(new_player):
    ann = await new_player(script="""localStorage["flashdown.look"] = '{"picture":"fox","tint":"pink"}'""")
    code = await ann.host("Ann")
    bob = await choosing(new_player, code, "Bob", "Owl", "Lime")
    cy = await choosing(new_player, code, "Cy", "Owl", "Sky")
    await bob.tap("Join")
    await cy.sees("Someone else has your picture or colour")
    await expect(cy.page.get_by_role("radio", name="Owl")).to_be_disabled()
    shown = await cy.page.locator(".look-button .avatar").get_attribute("data-picture")
    await cy.tap("Join")
    await expect(cy.page.locator(".roster .look-button .avatar")).to_have_attribute("data-picture", shown)
    await expect(cy.page.locator(".offer")).to_be_empty()

    # Dee's Join is on its way as Ann takes that picture.
    dee = await choosing(new_player, code, "Dee", "Cat" if shown != "cat" else "Dog", "Mint")
    await dee.page.evaluate("""() => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (text) {
        if (text.includes('"join"')) window.arrive = () => send.call(this, text);
        else send.call(this, text);
      };
    }""")
    await dee.tap("Join")
    await ann.tap("Change your picture")
    await ann.choose("Mint")
    await dee.page.evaluate("arrive()")
    await expect(dee.page.locator(".offer")).to_contain_text("Someone else has your picture or colour")
    await dee.tap("OK")
    await expect(dee.page.locator(".offer")).to_be_empty()
