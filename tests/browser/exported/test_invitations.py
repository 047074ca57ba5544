"""Where a shared table's link is found, and what a guest sees once it leads nowhere."""

import pytest
from playwright.async_api import expect

from tests.browser.exported import test_friends
from tests.browser.exported.test_friends import give_name, invitation, two_at_a_table, wait_for
from tests.browser.layout import TVS

pytestmark = pytest.mark.asyncio(loop_scope="session")

host, new_player = test_friends.host, test_friends.new_player


async def test_the_address_is_the_invitation_and_a_lobby_gives_way_when_its_table_has_gone(host, new_player):
    ann, bob = await two_at_a_table(new_player)
    old = await invitation(ann)
    assert ann.page.url == host.url + old
    await ann.tap("Change the link", "Change the link")
    await expect(ann.page).not_to_have_url(host.url + old)
    for player in (ann, bob):
        await expect(player.page).to_have_url(host.url + await invitation(ann))

    await ann.tap("Home", "Home")
    await wait_for(bob, "[data-state=no_host]")
    await bob.sees("scan the new code")
    await expect(bob.page.locator(".qr, .offline")).to_have_count(0)
    await ann.touch(ann.page.locator(".your-games .button"))
    await wait_for(bob, ".lobby")


@pytest.mark.everywhere
async def test_a_tv_has_the_link_in_its_menu_and_a_guest_in_a_game_is_told_what_to_do(new_player):
    tv, ann = await new_player(TVS[0]), await new_player()
    await tv.go()
    await tv.tap("Use this screen as the TV", "Start a new table here")
    link = await invitation(tv)
    await ann.go(link)
    await give_name(ann, "Ann")
    await ann.tap("Add a bot", "Play")
    await tv.tap("Menu")
    await expect(tv.page.locator(".tv-menu .copyable code")).to_contain_text(link)
    await expect(tv.page.locator(".tv-menu .copyable button")).to_be_visible()

    await ann.tap("Menu")
    await tv.tap("Change the link", "Change the link")
    await expect(ann.page).not_to_have_url(ann.server.url + link)
    changed = ann.page.url
    await ann.page.go_back()  # To an entry of the history that still has the old link.
    await expect(ann.page.locator(".drawer")).to_be_hidden()
    await expect(ann.page).to_have_url(changed)
    assert tv.page.url == changed.replace("#", "?screen#")

    await tv.tap("Home", "Home")
    await wait_for(ann, ".offline:has-text('scan the new code')")
