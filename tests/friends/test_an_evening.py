"""Whole matches from a static host, over real WebRTC."""

import pytest

from tests.browser.player import LAPTOP, PHONE
from tests.everywhere.engines import firefox
from tests.everywhere.page import Page
from tests.everywhere.player import Player
from tests.friends.evening import (
    WHOLE_MATCH,
    by_selector,
    deal,
    finish_match,
    join,
    make_table,
    reload_to_the_same_hand,
)

pytestmark = [pytest.mark.everywhere, pytest.mark.asyncio(loop_scope="session"), WHOLE_MATCH]


@pytest.mark.parametrize("edition", ["flash", "showdown"])
async def test_four_and_a_tv_finish_a_match_through_reloads_and_dead_relays(new_player, site, edition):
    players = {name: by_selector(await new_player()) for name in ("Ann", "Ben", "Cat", "Dan")}
    ann, *guests = players.values()
    tv = by_selector(await new_player(LAPTOP))
    invitation = await make_table(ann)
    await ann.tap(f".lobby label:has([value={edition}])")
    for name in ("Ben", "Cat", "Dan"):
        await join(players[name], invitation, name)
    await tv.go(f"?screen{invitation}")
    await deal(ann, guests)
    await tv.sees(f".table[data-tv][data-edition={edition}]")

    await site.relays[0].kill()  # Everyone comes back through the other.
    for player in (*guests, ann):
        await reload_to_the_same_hand(player)
    await tv.reload()
    await tv.sees(".table[data-tv]", "Dan")
    await ann.page.locator(".cover").wait_until_gone()  # The table goes on once everyone is back.

    await site.relays[1].kill()  # Open connections need none.
    await finish_match(players, [tv])


async def test_a_guest_in_firefox_does_too(new_player, site, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    with firefox(tmp_path) as engine:
        ann, ben = by_selector(await new_player()), Player(Page(engine), site)
        await ben.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
        await join(ben, await make_table(ann), "Ben")
        await deal(ann, [ben])
        await site.relays[0].kill()
        for player in (ben, ann):
            await reload_to_the_same_hand(player)
        await finish_match({"Ann": ann, "Ben": ben})
        await ben.leave()
        assert ben.errors == []
