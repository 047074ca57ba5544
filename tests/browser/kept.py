"""Steps at a table that is kept."""

from playwright.async_api import expect

from flashdown.server.kept.links import invitation_fragment


async def keep(player, name):
    """Returns the host's link that is then offered, as a path."""
    await player.touch(player.page.get_by_text("Keep this table"))
    await player.page.get_by_label("The table's name").fill(name)
    await player.tap("Keep")
    return await shown_link(player)


async def shown_link(player):
    return (await player.page.locator(".host-link code").inner_text()).split("/", 3)[3]


async def owners_link(server):
    return f"#owner={await server.store.owner_key()}"


async def make_invite_only(server):
    await server.stop()
    server.invite_only = True
    await server.start()


async def invitation_link(server):
    return f"#{invitation_fragment(await server.store.owner_key())}"


async def is_seated(player):
    await expect(player.page.locator(".table, .lobby, .sheet")).to_be_visible()
    await player.server.settle()


def expected_refusals(player, status):
    """The browser logs each refused request as an error."""
    player.errors[:] = [error for error in player.errors if f"status of {status}" not in error]
