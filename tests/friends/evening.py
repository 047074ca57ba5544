"""What friends do at a table that a browser hosts. Time is real, so each step waits for what it shows."""

import asyncio

import pytest

from tests.browser.autoplay import _NEXT_STEP
from tests.browser.exported.test_journeys import PlaywrightPage
from tests.everywhere.player import Player

# It looks and clicks at once, since a control may have gone by the time that a tap came. A machine that
# stalls pauses the table, as a phone that sleeps would. It returns each seat's count, or null at the end.
_STEP = f"""() => {{
  const selector = ({_NEXT_STEP})() ?? ".cover .primary";
  if (selector === "over") return null;
  [...document.querySelectorAll(selector)].find((each) => each.offsetParent)?.click();
  return [...document.querySelectorAll(".seat-count")].map((each) => each.textContent).join();
}}"""
_BETWEEN_STEPS = 0.2  # Seconds. It keeps a player within the table's limit on messages.
_STUCK_AFTER = 600  # Steps in which no card moves.
# The deals are random, and about one round of Showdown in a hundred lasts ten minutes.
WHOLE_MATCH = pytest.mark.timeout(1800)
_HEADLINE = "() => document.querySelector('.sheet .headline').innerText"


def by_selector(player):
    """A player in Chromium, made to be like one in Firefox."""
    return Player(PlaywrightPage(player.page), player.server)


async def make_table(host):
    """As Ann. Returns the invitation, as a path in the site."""
    await host.go()
    await host.host("Ann")
    link = "() => document.querySelector('.friends-invite code')?.textContent"
    return (await host.page.until(link, failure="no link was shown")).removeprefix(host.server.url)


async def join(guest, invitation, name):
    await guest.go(invitation)
    await give_name(guest, name)


async def give_name(guest, name):
    await guest.fill("#name", name)
    await guest.tap("form .primary")
    await guest.sees(".lobby", name)


async def deal(host, guests):
    for guest in guests:
        await guest.tap(".lobby .ready-button")
    await host.sees(".lobby", "Everyone is ready")
    await host.tap(".lobby .ready-button + .button")
    for player in (host, *guests):
        await player.sees(".table")


async def reload_to_the_same_hand(player):
    hand = await player.cards()
    await player.reload()
    assert await player.cards() == hand


async def finish_match(players, screens=()):
    """`players` are by name. Every page must name the same winner."""

    async def play(player):
        before, unchanged = None, 0
        while (counts := await player.page.evaluate(_STEP)) is not None:
            before, unchanged = counts, unchanged + 1 if counts == before else 0
            assert unchanged < _STUCK_AFTER, await player.page.evaluate("document.body.innerText")
            await asyncio.sleep(_BETWEEN_STEPS)

    async with asyncio.TaskGroup() as playing:
        for player in players.values():
            playing.create_task(play(player))
    headlines = {}
    for page in (*players.values(), *screens):
        await page.sees(".sheet .headline", " win")
        headlines[page] = await page.page.evaluate(_HEADLINE)
    (winner,) = [name for name, player in players.items() if "You win!" in headlines[player]]
    del headlines[players[winner]]
    assert all(f"{winner} wins" in headline for headline in headlines.values()), headlines
