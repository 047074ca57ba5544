"""There is always a way back to a kept table, and only its members decide who comes in."""

import re
from itertools import count

import pytest
from playwright.async_api import expect

from flashdown.rules.formats.position import Position
from flashdown.server.reach.addresses import Addresses
from flashdown.table import timing
from flashdown.table.play import card_game
from tests.browser.autoplay import finish_round
from tests.browser.kept import expected_refusals, is_seated, keep, owners_link, shown_link
from tests.browser.player import LAPTOP
from tests.browser.server import MemoryStore
from tests.table.harness import CODE

pytestmark = pytest.mark.asyncio(loop_scope="session")

_FACES = "(all) => all.map(({ dataset }) => [dataset.picture, dataset.tint])"


async def fridays(sit_down):
    """Ann has beaten Zoë and kept the table. Also returns the host's link."""
    ann, zoe = await sit_down({"Ann": "r1", "Zoë": "g1 g2"}, edition="classic", target=0, hand_size=3)
    await ann.tap("red 1")
    return ann, zoe, await keep(ann, "Fridays")


async def close(*players):
    for player in players:
        await player.page.context.close()


async def season_of(player):
    """Its title, standings and past matches, with their pictures."""
    season = player.page.locator(".season")
    await player.touch(season.get_by_text("Past matches"))
    while await player.button("Older matches").is_visible():
        await player.tap("Older matches")
    rows = await season.locator("h2, li").all_text_contents()
    return rows, await season.locator(".avatar").evaluate_all(_FACES)


async def hands_dealt(player, watch):
    await player.touch(watch)
    hands = player.page.locator(".open-cards")
    await expect(hands).to_have_count(2)
    dealt = await hands.evaluate_all("(all) => all.map((each) => each.ariaLabel)")
    await player.tap("Close")
    return dealt


@pytest.fixture
def short_matches(monkeypatch):
    """Each deal is new, and is won with one card, by each player in turn."""
    numbers = count(1)

    def deal(rules, totals, *_):
        number = next(numbers)
        hands, turn = (f"r{number}", f"g1 b{number}"), number % 2
        return Position(rules, hands[::-1] if turn else hands, "y8 y9", "r0", turn=turn, scores=tuple(totals))

    monkeypatch.setattr(card_game, "deal", deal)


async def play_again(server, host, guest):
    in_lobby = await host.page.locator(".lobby").is_visible()
    await guest.tap("I'm ready" if in_lobby else "Rematch")
    await host.tap("Play" if in_lobby else "Rematch")
    await server.pass_time(timing.COUNT_IN)
    await finish_round(server, [host, guest])


async def own_name_and_look(player):
    return await player.page.evaluate(
        "['name', 'look'].map((key) => JSON.parse(localStorage[`flashdown.${key}`]))"
    )


@pytest.mark.parametrize("by_file", [False, True], ids=["by the owner's link", "by its file"])
@pytest.mark.parametrize("moves", [2, pytest.param(10, marks=pytest.mark.everywhere)])
@pytest.mark.usefixtures("short_matches")
async def test_moves_to_a_new_address_with_every_browser_wiped_lose_nothing(
    server, sit_down, new_player, tmp_path, by_file, moves
):
    ann, zoe, _ = await fridays(sit_down)
    deals = []
    for move in range(1, moves + 1):
        if move > 1:
            await play_again(server, ann, zoe)
        before = await season_of(zoe)
        assert before[0][0].startswith(f"Fridays · Season 1 · {move} match")
        assert len(before[0]) == 1 + 2 + move
        deals.insert(0, await hands_dealt(zoe, zoe.page.locator(".season-past button").first))
        if by_file:
            if move > 1:
                await ann.touch(ann.page.get_by_text("Name and season"))
            async with ann.page.expect_download() as saving:
                await ann.tap("Save to a file")
            await (await saving.value).save_as(tmp_path / "table.json")
        await close(ann, zoe)
        await server.stop()
        server.port, server.store = None, MemoryStore() if by_file else server.store
        await server.start()

        ann, zoe = await new_player(), await new_player()
        if by_file:
            await ann.go()
            async with ann.page.expect_file_chooser() as chooser:
                await ann.tap("Open a file")
            await (await chooser.value).set_files(tmp_path / "table.json")
        else:
            await ann.go(await owners_link(server))
            await ann.tap(f"Fridays {CODE}")
        await is_seated(ann)
        await zoe.page.goto(ann.page.url)
        await zoe.tap("I am Zoë")
        await ann.tap("Give the seat back")
        await is_seated(zoe)
        assert await season_of(zoe) == before
        for player, name in ((ann, "Ann"), (zoe, "Zoë")):
            face = player.page.locator(".season-standings li", has_text=name).locator(".avatar")
            ((picture, tint),) = await face.evaluate_all(_FACES)
            assert await own_name_and_look(player) == [name, {"picture": picture, "tint": tint}]

    assert len(set(map(tuple, deals))) == moves
    assert [
        await hands_dealt(zoe, each) for each in await zoe.page.locator(".season-past button").all()
    ] == deals


async def test_the_hosts_link_is_offered_at_once_outlasts_a_reload_and_can_be_replaced(
    server, sit_down, new_player
):
    ann, zoe, link = await fridays(sit_down)
    await ann.sees("Save this link")
    assert "#host=" not in await zoe.page.content()

    phone = await new_player()
    server.deaf = True
    await phone.go(link)
    await expect(phone.page).to_have_url(server.url + CODE)
    await server.settle()
    server.deaf = False
    await phone.reload()
    await ann.tap("Take my seat back")
    await ann.touch(ann.page.get_by_text("Name and season"))
    await ann.tap("Host's link")
    assert await shown_link(ann) == link
    await ann.tap("Replace the link", "Replace the link")
    await expect(ann.page.locator(".host-link code")).not_to_contain_text(link)
    new_link = await shown_link(ann)

    await phone.go(link)  # Only the fragment is new, so the page is not loaded again.
    await phone.sees("This host's link no longer works.")
    await phone.tap("Home")
    await phone.page.get_by_label("Table code").fill(f"http://10.0.0.9:8000/{new_link}")
    await phone.tap("Join")
    await phone.sees("Name and season")
    assert "host=" not in phone.page.url


async def test_the_owner_lists_tables_and_can_replace_or_forget_the_link(server, sit_down, new_player):
    ann, _, link = await fridays(sit_down)
    owner, first = await new_player(LAPTOP), await owners_link(server)
    await owner.go(first)
    await owner.tap("Host's link: Fridays")
    assert (owner.page.url, await shown_link(owner)) == (server.url, link)
    await owner.touch(owner.page.get_by_text("You run this Flashdown"))
    await owner.sees("For the host only")
    await owner.tap("Replace the owner's link", "Replace the owner's link")
    await owner.sees("This is the owner's new link.")
    await owner.sees(await owners_link(server))
    assert await owners_link(server) != first

    await ann.tap("Delete table", "Delete table")
    await owner.go(first)
    await owner.sees("That owner's link does not work here.")
    await owner.tap(f"Fridays {CODE} · Deleted", "Undo")
    await owner.sees("Fridays · Season 1 · 1 match")

    await owner.go()
    await owner.touch(owner.page.get_by_text("You run this Flashdown"))
    await owner.tap("Forget it on this browser", "Forget it on this browser")
    assert await server.store.owner_key() not in await owner.page.evaluate(
        "JSON.stringify([{...localStorage}, {...sessionStorage}])"
    )
    await expect(owner.page.get_by_text("Kept tables")).to_be_hidden()
    expected_refusals(owner, 403)


async def test_a_start_with_the_wrong_folder_locks_nobody_out(server, sit_down):
    ann, zoe, _ = await fridays(sit_down)
    await close(zoe)
    await ann.go("healthz")
    right = server.store
    await server.stop()
    server.store = MemoryStore()
    await server.start()
    await ann.go(CODE)
    await ann.sees("Your table is not here just now")
    await server.stop()
    server.store = right
    await server.start()
    await ann.tap("Try again")
    await ann.sees("Fridays · Season 1 · 1 match")


async def test_newcomers_and_a_tv_wait_for_a_member_and_the_host_confirms_a_guest(
    server, sit_down, new_player
):
    ann, zoe, _ = await fridays(sit_down)
    await ann.tap("Change game or players")
    for player in (ann, zoe):
        await player.go("healthz")
    dee, tv = await new_player(), await new_player((1920, 1080))
    await dee.go(CODE)
    await tv.go(f"{CODE}?screen")
    await dee.sees("Nobody is at this table right now.")
    await expect(dee.page.locator("main")).not_to_contain_text(re.compile("Fridays|Ann|Zoë"))

    await zoe.go(CODE)
    await server.pass_time(timing.HOST_AWAY_IN_LOBBY)
    await tv.sees("Asking to show the table here")
    await zoe.tap("Show it there")
    await tv.sees("Fridays · Season 1")
    await dee.page.get_by_label("Your name").fill("Dee")
    await dee.tap("Join")
    await dee.sees("Zoë has to agree")
    await zoe.tap("Not now")
    await dee.tap("Try again", "Join")
    await zoe.sees("Dee wants to join this table.")
    await zoe.tap("Let them in")
    await zoe.sees("Guest")
    await expect(zoe.button("Confirm: Dee")).to_be_hidden()

    await ann.go(CODE)
    await ann.sees("Guest")
    await ann.tap("Confirm: Dee", "Confirm")
    await expect(zoe.page.locator(".roster li", has_text="Dee")).not_to_contain_text("Guest")
    assert "#host=" not in await tv.page.content()


async def test_leaving_a_borrowed_phone_keeps_the_hosts_place(sit_down, new_player):
    ann, zoe, _ = await fridays(sit_down)
    await ann.tap("Change game or players")
    await ann.go("healthz")
    borrowed = await new_player()
    await borrowed.go(CODE)
    await borrowed.tap("I am Ann")
    await zoe.tap("Give the seat back")
    await borrowed.touch(borrowed.page.get_by_text("Name and season"))
    await expect(borrowed.button("Save to a file")).to_be_visible()
    await expect(borrowed.button("Host's link")).to_be_hidden()
    await borrowed.tap("Leave")
    await borrowed.sees("The seat and its wins stay at the table.")
    await borrowed.tap("Leave")
    await expect(borrowed.page.locator(".home")).to_be_visible()
    await expect(borrowed.page.locator(".games-panel")).to_be_hidden()
    await ann.go(CODE)
    await expect(ann.page.locator(".roster li", has_text="Ann")).to_contain_text("You · Host")


async def test_a_stand_in_leaves_the_host_out_and_the_host_hands_over(server, sit_down):
    ann, zoe, _ = await fridays(sit_down)
    await ann.tap("Change game or players")
    await ann.go("healthz")
    await server.pass_time(timing.HOST_AWAY_IN_LOBBY)
    await zoe.tap("Remove Ann")
    await zoe.sees("Play without Ann?")
    await zoe.tap("Leave out", "Be the host", "Be the host")
    await expect(zoe.page.locator(".roster-name > b")).to_have_text(["Zoë"])
    await expect(zoe.button("Be the host")).to_be_hidden()

    await ann.go(CODE)
    await ann.tap("Leave")
    await ann.sees("You stay the host")
    await ann.tap("Leave")
    await ann.touch(ann.page.locator(".your-games .button", has_text="Fridays"))
    await ann.tap("Change host")
    await ann.sees("Who is the host from now on?")
    await ann.tap("Zoë")
    await expect(zoe.button("Change host")).to_be_visible()
    await ann.tap("Leave")
    await ann.sees("Give up your place? Your wins stay")


async def test_a_host_who_is_alone_is_told_whom_the_table_waits_for(sit_down):
    ann, zoe, _ = await fridays(sit_down)
    await close(zoe)
    await ann.tap("Change game or players")
    await ann.sees("Waiting for Zoë.")


async def test_a_link_that_no_phone_can_reach_has_no_qr_code(sit_down, monkeypatch):
    monkeypatch.setattr(Addresses, "for_friends", lambda *_: (None, "nowhere"))
    ann, *_ = await fridays(sit_down)
    await ann.sees("it works only on this computer")
    await expect(ann.page.get_by_role("img", name="QR code of the host's link")).to_have_count(0)
