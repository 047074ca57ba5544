"""What a page does about an upgrade, a limit or a tunnel, and what it puts in its addresses."""

from unittest.mock import Mock

import pytest
from playwright.async_api import expect
from yarl import URL

from flashdown.server import app, assets
from flashdown.server.limits.quotas import ServerLimits
from flashdown.table.handlers import connections
from tests.browser.layout import layout_faults
from tests.browser.server import HOME_ADDRESS

pytestmark = pytest.mark.asyncio(loop_scope="session")


def count_loads(player):
    loads = []
    player.page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    return loads


async def test_an_open_page_reloads_after_an_upgrade_and_keeps_its_seat(server, new_player, monkeypatch):
    ann = await new_player()
    code = await ann.host("Ann")
    loads = count_loads(ann)
    served = assets.load_assets()
    upgraded = served["main.js"].plain + b"document.body.dataset.upgraded = 'yes';"
    monkeypatch.setattr(
        assets, "load_assets", lambda: served | {"main.js": assets.make_asset("js", upgraded)}
    )
    await server.stop()
    await server.start()
    await expect(ann.page.locator("body")).to_have_attribute("data-upgraded", "yes")
    await expect(ann.page.locator(".lobby .code")).to_have_text(code)
    await ann.sees("Ann")
    assert len(loads) == 1
    ann.errors[:] = [error for error in ann.errors if "WebSocket connection" not in error]


async def test_a_page_that_stays_outdated_reloads_only_once(new_player, monkeypatch):
    ann = await new_player()
    code = await ann.host("Ann")
    monkeypatch.setattr(connections, "WIRE_VERSION", connections.WIRE_VERSION + 1)
    loads = count_loads(ann)
    await ann.page.goto(ann.server.url + code, wait_until="commit")
    await ann.sees("The game has been updated.")
    assert len(loads) == 2


async def test_a_refused_page_says_why_and_can_try_again(server, new_player, monkeypatch):
    monkeypatch.setattr(app, "ServerLimits", lambda: ServerLimits(sockets_per_address=1))
    await server.stop()
    await server.start()
    ann, bob = await new_player(), await new_player()
    await bob.go(await ann.host("Ann"))
    await bob.sees("Too many games are open on your network.")
    await ann.go()
    await server.settle()
    await bob.tap("Try again")
    await expect(bob.page.get_by_label("Your name")).to_be_visible()


async def test_no_address_holds_the_token(new_player):
    ann, addresses = await new_player(), []
    for event in ("request", "websocket", "framenavigated"):
        ann.page.on(event, lambda each: addresses.append(each.url))
    code = await ann.host("Ann")
    await ann.reload()
    token = await ann.page.evaluate(f"JSON.parse(localStorage['flashdown.seat.{code}'])")
    assert sum(address.startswith("ws:") for address in addresses) == 2
    assert [address for address in addresses if token in address] == []


async def test_lobbies_offer_the_tunnel_beside_the_wifi_and_follow_its_address(server, new_player):
    server.tunnel = Mock(url=None, service="Cloudflare", given_up=False)
    await server.stop()
    await server.start()
    ann, tv = await new_player(), await new_player((1280, 720))
    for player in (ann, tv):
        await player.page.clock.install()
    code = await ann.host("Ann")
    await tv.go(code)
    await tv.tap("Show the table on this screen")
    for player in (ann, tv):
        await player.sees("No link yet.")
    for name in ("first", "symantec-transferred-lock-revenues"):
        server.tunnel.url = URL(f"https://{name}.trycloudflare.com/")
        for player in (ann, tv):
            await player.page.clock.fast_forward(5000)
            links = [f"http://{HOME_ADDRESS}:8000/{code}", f"{server.tunnel.url}{code}"]
            await expect(player.page.locator(".invite code")).to_have_text(links)
    for player in (ann, tv):
        await player.sees("This link goes through Cloudflare.")
        assert await layout_faults(player, scrolls=player is ann) == []
