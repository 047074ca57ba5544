"""A server where only the owner, and those they invite, make tables."""

import pytest
from playwright.async_api import expect

from tests.browser.kept import expected_refusals, is_seated, make_invite_only, owners_link, shown_link

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def make_a_lobby(player, name):
    await player.tap("Play with friends")
    await player.page.locator("#name").fill(name)
    await player.key("Enter")


async def test_an_invitation_makes_tables_until_it_is_withdrawn(server, new_player):
    await make_invite_only(server)
    owner, aunt, guest = [await new_player() for _ in range(3)]
    await owner.go(await owners_link(server))
    await owner.tap("Invitation to make tables")
    link = await shown_link(owner)

    await aunt.go(link)
    await expect(aunt.page.get_by_text("You can now make tables")).to_be_visible()
    assert aunt.page.url == server.url
    await aunt.page.reload()
    await expect(aunt.page.locator(".owner-corner, .invitations").filter(visible=True)).to_have_count(0)
    await make_a_lobby(aunt, "Aunt")
    await is_seated(aunt)

    await guest.go("")
    await expect(guest.page.get_by_text("ask whoever runs this Flashdown")).to_be_visible()
    await expect(guest.page.get_by_role("button")).to_have_text(["Join", "More"])
    await guest.page.get_by_label("Table code").fill(aunt.page.url)
    await guest.tap("Join")
    await guest.page.locator("#name").fill("Bob")
    await guest.key("Enter")
    await is_seated(guest)

    async with aunt.page.expect_response("**/api/invitation"):
        await aunt.go("")
    await owner.tap("Withdraw invitations")
    await owner.tap("Withdraw invitations")
    await expect(owner.page.get_by_text("This is the owner's new link")).to_be_visible()
    await make_a_lobby(aunt, "Aunt")
    await expect(aunt.page.get_by_text("That invitation no longer works")).to_be_visible()
    await aunt.page.go_back()
    await expect(aunt.page.get_by_text("ask whoever runs this Flashdown")).to_be_visible()
    await make_a_lobby(owner, "Ann")
    await is_seated(owner)
    expected_refusals(aunt, 403)
