"""What people see at a table that a browser hosts, over a fake network. `tests/friends` has a real one."""

from contextlib import suppress
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import Error, expect

from flashdown.export import site
from tests.browser.layout import TVS
from tests.browser.tour.tour import route
from tests.export.sites import Host, real_site

pytestmark = pytest.mark.asyncio(loop_scope="session")

_FAKE = Path(__file__).with_name("fake-network.js").read_bytes()
_HEAR = "(detail) => void dispatchEvent(new CustomEvent('heard', { detail }))"
_NO_STORAGE = "Storage.prototype.setItem = () => { throw new Error(); };"
_HAS_SERVICE_WORKER = "async () => Boolean(await navigator.serviceWorker.getRegistration())"
_LINK = ".friends-invite code"


def faked_site(**choices):
    libraries = site.library_files
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(site, "library_files", lambda cache: libraries(cache) | {"network.js": _FAKE})
        ice = ["turn:ann:hunter2@turn.invalid:3478"]
        return real_site(relays=["wss://relay.invalid"], ice=ice, **choices)


@pytest_asyncio.fixture(loop_scope="session")
async def host():
    started = Host(faked_site())
    await started.start()
    yield started
    await started.stop()


@pytest.fixture
def new_player(browsers):
    """Each hears the others. Their clocks stand still, so nobody falls silent on a slow machine."""

    async def broadcast(source, message):
        for other in browsers.players:
            if other.page is not source["page"]:
                with suppress(Error):  # It is between two pages.
                    await other.page.evaluate(_HEAR, message)

    async def make(*size, **options):
        player = await browsers.new_player(*size, **options | {"in_step": True})
        await player.page.expose_binding("broadcast", broadcast)
        return player

    return make


async def make_table(player):
    """Returns the invitation, as a path in the site."""
    await player.touch(player.page.locator(".home .friends"))
    await give_name(player, "Ann")
    return await invitation(player)


async def invitation(player):
    return (await player.page.locator(_LINK).text_content()).removeprefix(player.server.url)


async def give_name(player, name):
    await player.page.locator("#name").fill(name)
    await player.key("Enter")
    await expect(player.page.locator(".lobby svg.qr")).to_be_visible()


async def wait_for(player, selector):
    """Moves the page's clock on, a second at a time, until it shows that."""
    await player.page.wait_for_function("() => window.networkUsed")
    for _ in range(60):
        if await player.page.locator(selector).count():
            break
        await player.page.clock.run_for(1000)
    await expect(player.page.locator(selector).first).to_be_visible()


async def two_at_a_table(new_player, **options):
    ann, bob = await new_player(), await new_player(**options)
    await ann.go()
    await bob.go(await make_table(ann))
    await give_name(bob, "Bob")
    return ann, bob


async def test_nothing_leaves_the_site_unasked_and_a_guest_fetches_no_engine(host, new_player):
    ann, bob, asked = await new_player(), await new_player(), []
    ann.page.context.on("request", lambda request: asked.append(request.url))
    ann.page.on("websocket", lambda socket: asked.append(socket.url))
    await ann.go()
    await ann.tap("Choose bots and rules")
    await ann.sees("Press Play when you are ready.")
    await ann.go()
    await expect(ann.page.locator(".ready-offline")).to_have_text("Ready offline")
    await ann.tap("Play with friends")
    await ann.touch(ann.page.locator(".services summary"))
    await ann.sees("relays: relay.invalid.")
    await ann.sees("connect: turn.invalid.")
    assert [url for url in asked if not url.startswith((host.url, "blob:"))] == []
    assert not await ann.page.evaluate("window.networkUsed")
    await give_name(ann, "Ann")

    host.asked.clear()
    link = await invitation(ann)
    await bob.go(link)
    await give_name(bob, "Bob")
    assert bob.page.url == host.url + link
    await bob.reload()
    await bob.page.go_back()
    await bob.go()
    await bob.touch(bob.page.locator(".your-games .button"))
    await expect(bob.page.locator(".seated li")).to_contain_text(["Ann", "Bob"])
    await expect(bob.button("Leave")).to_be_visible()
    assert [path for path in host.asked if path.startswith("engine-")] == []
    # The host's log cannot tell, since Ann's browser looks for an update whenever it likes.
    assert [await each.page.evaluate(_HAS_SERVICE_WORKER) for each in (ann, bob)] == [True, False]

    await bob.go()
    await bob.tap("Play Classic")
    await expect(bob.page.locator(".table")).to_be_visible()


async def test_the_hosting_page_asks_before_it_is_left_and_a_guest_is_told_whom_it_waits_for(new_player):
    ann, bob = await two_at_a_table(new_player)
    await expect(ann.button("Leave")).to_be_hidden()
    await ann.sees("Bob")
    address = ann.page.url
    for link in (address, ann.server.url + await invitation(ann)):
        await ann.page.evaluate("(link) => location.assign(link)", link)
        await expect(ann.page).to_have_url(address)
        await ann.sees("Bob")
        assert not await ann.page.get_by_text("Going back stops").count()
    await ann.page.go_back()
    await ann.sees("Going back stops the game for everyone.")
    await ann.tap("Home")
    await ann.sees("stops for everyone until")
    await ann.tap("Home")
    await bob.sees("Waiting for Ann, whose device runs the game")
    await ann.touch(ann.page.locator(".your-games .button"))
    await wait_for(bob, "body:not(:has(.offline))")


async def test_a_tv_opens_its_own_link_as_the_tv_and_keeps_no_key_without_a_table(new_player):
    tv = await new_player(TVS[0])
    await tv.go()
    await tv.tap("Use this screen as the TV", "Start a new table here")
    link = await invitation(tv)
    shared = "localStorage['flashdown.exported.shared']"
    await tv.page.evaluate(f"{shared} = JSON.stringify({{...JSON.parse({shared}), GONE: {{}}}})")
    await tv.go(link)
    await expect(tv.page.locator(".tv-lobby svg.qr")).to_be_visible()
    await tv.page.wait_for_function(f"() => !{shared}.includes('GONE')")
    assert link.split(".")[1] in await tv.page.evaluate(shared)


@pytest.mark.everywhere
async def test_the_secret_stays_in_the_address_where_it_cannot_be_stored(new_player):
    ann, bob = await two_at_a_table(new_player, script=_NO_STORAGE)
    old = await invitation(ann)
    assert bob.page.url.endswith(old)
    await ann.tap("Change the link", "Change the link")
    await expect(ann.page.locator(_LINK)).not_to_contain_text(old)
    await expect(bob.page).to_have_url(ann.server.url + await invitation(ann))


@pytest.mark.everywhere
async def test_a_link_that_borrows_a_known_code_or_is_cut_short_is_not_followed(new_player):
    ann, bob = await two_at_a_table(new_player)
    link = await invitation(ann)
    await bob.go(link[:-22] + "A" * 22)
    await bob.sees("This link does not match")
    await bob.go(link[:-5])
    await bob.sees("Part of this link is missing.")
    await bob.tap("Home")
    await bob.touch(bob.page.locator(".your-games .button"))
    await expect(bob.page.locator(_LINK)).to_contain_text(link)


@pytest.mark.everywhere
async def test_a_guest_on_another_version_is_told(host, new_player):
    ann, bob = await new_player(), await new_player()
    await ann.go()
    link = await make_table(ann)
    host.files = faked_site(edition="classic")
    await bob.go(link)
    await bob.sees("The table runs another version of Flashdown.")


@pytest.mark.everywhere
async def test_a_guest_keeps_a_table_whose_file_the_tv_saves_and_another_browser_shares(new_player):
    tv, ann, bob = await new_player(TVS[0]), await new_player(), await new_player()
    await tv.go()
    await tv.tap("Use this screen as the TV", "Start a new table here")
    for guest, name in ((ann, "Ann"), (bob, "Bob")):
        await guest.go(await invitation(tv))
        await give_name(guest, name)
    await ann.touch(ann.page.locator(".season > details:last-child summary"))
    await ann.page.locator(".season .join-form input").fill("Sundays")
    await ann.key("Enter")
    await ann.sees("can be saved on the device that runs the game")
    await expect(ann.button("Save to a file")).to_be_hidden()
    await tv.tap("Menu")
    async with tv.page.expect_download() as download:
        await tv.tap("Save to a file")

    laptop = await new_player()
    await laptop.go()
    await laptop.open_more()
    await laptop.page.locator("[type=file]").set_input_files(await (await download.value).path())
    await laptop.touch(laptop.page.locator(".friends-offer .button"))
    await bob.go(await invitation(laptop))
    await bob.tap("I am Bob")
    await bob.sees("Ann has to agree")


@route()
async def test_hosting_and_each_way_in_which_a_guest_fails(tour):
    ann = await tour.player()
    await tour.tap(ann, "home.friends", "friends.services")
    await tour.stop(ann, "friends.advice")
    await give_name(ann, "Ann")
    await tour.stop(ann, "friends.keep_open")

    bob = await tour.player(await invitation(ann), script="window.trouble = 'no_relay'")
    await wait_for(bob, "[data-state=no_relay]")
    await tour.stop(bob, "friends.no_relay.advice")
    for trouble in ("wrong_host", "no_route"):
        await bob.page.evaluate("(trouble) => (window.trouble = trouble)", trouble)
        await wait_for(bob, f"[data-state={trouble}]")
        await tour.glance(bob, f"friends.{trouble}.advice")
    await bob.page.evaluate("window.trouble = null")
    await wait_for(bob, "#name")
    await give_name(bob, "Bob")
    await tour.stop(bob, "friends.one_wifi")

    await ann.page.evaluate("window.trouble = 'no_relay'")
    await wait_for(ann, ".no-relay")
    await tour.tap(ann, "home.back")
    await tour.stop(ann, "friends.home.sure")
    await tour.tap(ann, "home.back")
    await tour.glance(bob, "friends.waiting_for")
    await bob.page.add_init_script("addEventListener('load', () => (window.trouble = null))")
    await bob.page.reload()
    await wait_for(bob, "[data-state=no_host]")
    await tour.glance(bob, "friends.no_host.advice")


@route()
async def test_a_tv_that_hosts(tour):
    tv = await tour.player("", TVS[0])
    await tour.tap(tv, "home.tv")
    await tour.stop(tv, "friends.tv.new")
    await tour.tap(tv, "friends.tv.new")
    link = await invitation(tv)
    await tv.page.reload()
    await tour.sees(tv, ".tv-lobby svg.qr")
    ann = await tour.player(link)
    await give_name(ann, "Ann")
    await tour.glance(tv, ".tv-players .seat-name", tour.manner.tv_sizes)
    await tour.tap(tv, ".menu-button")
    await tour.glance(tv, "friends.change_link", tour.manner.tv_sizes)
    await tour.tap(tv, "home.back")
    await tour.glance(tv, "friends.home.sure", tour.manner.tv_sizes)
    await tour.tap(tv, "confirm.no", ".menu-button")
    await tour.tap(ann, "roster.add_bot", "lobby.play")
    await tour.glance(tv, ".small-invite svg.qr", tour.manner.tv_sizes)
    await tour.tap(ann, "menu.label")
    await tour.glance(ann, ".drawer .friends-invite")
