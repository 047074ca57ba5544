"""A TV is added by a short code, over real WebRTC, and each of its steps goes through the tour's audits."""

from dataclasses import replace

import pytest
from playwright.async_api import expect

from tests.browser.axe import NEEDS_AXE
from tests.browser.tour.tour import BRIEF, Tour

pytestmark = [NEEDS_AXE, pytest.mark.everywhere, pytest.mark.asyncio(loop_scope="session")]

TV = (1920, 1080)
FIELD, PICTURES = ".tv-pairing input", ".pairing-pictures"


async def test_a_tv_is_added_only_once_the_pictures_are_said_to_match(site, new_player, monkeypatch):
    manner = replace(BRIEF, sizes=[TV, *BRIEF.sizes])
    tour = Tour(site, new_player, monkeypatch, manner, "adding_a_tv")
    host = await new_player(locale=BRIEF.language)
    tv = await new_player(TV, locale=BRIEF.language)

    async def type_the_code():
        code = await host.page.locator(".tv-pairing .code").inner_text()
        await tour.type(tv, FIELD, code.lower().replace(" ", "-"))
        for player in host, tv:
            await expect(player.page.locator(f"{PICTURES} li")).to_have_count(4)
        assert len({await player.page.locator(PICTURES).inner_text() for player in (host, tv)}) == 1
        return code

    await host.go()
    await tour.tap(host, "home.friends")
    await tour.tap(host, "name.create", "add_tv.add")
    await tour.stop(host, "add_tv.open")
    await tv.go()
    await tour.tap(tv, "home.tv")
    await tour.type(tv, FIELD, "hello")
    await tour.sees(tv, "add_tv.tv.not_a_code")

    refused = await type_the_code()
    for player in host, tv:
        await tour.stop(player, PICTURES)
    await tour.tap(host, "add_tv.differ")
    await tour.sees(tv, "add_tv.tv.lost")
    await tour.type(tv, FIELD, refused)
    await tour.stop(host, "add_tv.host.refused")
    await tour.stop(tv, "add_tv.tv.no_host")

    await tour.tap(host, "add_tv.new_code")
    await type_the_code()
    await tour.tap(host, "add_tv.match")
    await tour.sees(tv, ".tv-lobby")
    await expect(host.page.locator(".tv-pairing")).to_have_count(0)
    assert not tour.faults, "\n".join(tour.faults)
