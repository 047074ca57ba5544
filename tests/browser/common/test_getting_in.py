"""From the home page to a seat."""

import pytest
from playwright.async_api import expect

from flashdown.table.handlers import door
from tests.browser.server import HOME_ADDRESS

pytestmark = pytest.mark.asyncio(loop_scope="session")


def radio(player, name):
    return player.page.get_by_role("radio", name=name).first


@pytest.mark.parametrize("game", ["Flash", "Showdown"])
async def test_one_tap_starts_a_round_against_two_bots(server, new_player, game):
    ann = await new_player()
    await ann.go()
    await ann.open_more()
    await expect(radio(ann, "Relaxed")).to_be_checked()
    await ann.tap(f"Play {game}")
    await expect(ann.page.locator(f".table[data-edition={game.lower()}]")).to_be_visible()
    await expect(ann.page.get_by_role("list", name="Players").get_by_role("listitem")).to_have_count(3)
    assert len(await ann.cards()) >= 7


async def test_the_pace_switch_sets_the_clock(server, new_player):
    ann = await new_player()
    await ann.go()
    await ann.open_more()
    await ann.choose("Normal")
    await ann.tap("Play Flash")
    await expect(ann.button("UNO!")).to_be_visible()
    (record,) = server.store.records.values()
    assert b'"turn_seconds":6' in record[1]


async def test_the_lobby_starts_relaxed_and_remembers_the_hosts_choice(new_player):
    ann = await new_player()
    await ann.host("Ann")
    await ann.open_settings()
    for name in ("Flash", "One round", "Relaxed"):
        await expect(radio(ann, name)).to_be_checked()
    await ann.choose("500")
    await ann.choose("Fast")
    await ann.choose("Showdown")
    await ann.page.get_by_text("More", exact=True).tap()
    await ann.page.get_by_label("Biggest duel").fill("1.000")  # A thousand, and not 1.
    await ann.key("Tab")
    await ann.host("Ann")
    await ann.open_settings()
    for name in ("Showdown", "500", "Normal"):
        await expect(radio(ann, name)).to_be_checked()
    await expect(ann.page.get_by_label("Biggest duel")).to_have_value("10")


async def test_the_link_works_from_a_phone(new_player):
    ann = await new_player()
    code = await ann.host("Ann")
    await ann.sees(f"http://{HOME_ADDRESS}:8000/{code}")
    await ann.sees("same Wi-Fi only")
    await expect(ann.page.get_by_role("img", name="QR code")).to_be_visible()
    await ann.page.get_by_text("Friends elsewhere?").tap()
    await ann.sees("ssh -R 80:127.0.0.1:8000")


async def test_a_code_is_typed_in_any_case_and_a_name_stays_text(server, new_player):
    ann, bob = await new_player(), await new_player()
    code = await ann.host("<b>Ann</b>")
    await bob.go()
    await bob.page.get_by_label("Table code").fill(f" {code[:2].lower()} {code[2:]} ")
    await bob.tap("Join")
    await bob.sees("Join <b>Ann</b> for Flash")
    await bob.page.get_by_label("Your name").fill(" <B>ann</b> ")
    await bob.tap("Join")
    await expect(ann.page.locator(".roster-name > b")).to_have_text(["<b>Ann</b>", "<B>ann</b> 2"])
    await bob.sees("Flash · One round · Relaxed")
    await bob.open_settings()
    await expect(radio(bob, "Showdown")).to_be_disabled()


async def test_a_wrong_code_a_locked_table_and_a_full_one_get_a_sentence(new_player, monkeypatch):
    ann, bob = await new_player(), await new_player()
    await bob.go("ZZZZ")
    await bob.sees("There is no table with the code ZZZZ.")
    code = await ann.host("Ann")
    await ann.touch(ann.page.get_by_label("Lock table"))
    await bob.go(code)
    await bob.sees("This table is locked.")
    await ann.touch(ann.page.get_by_label("Lock table"))
    monkeypatch.setattr(door, "MAX_WATCHERS", 0)
    await bob.tap("Try again")
    await bob.sees("This table is full.")


async def test_the_newest_window_holds_the_seat(server, new_player):
    first = await new_player()
    code = await first.host("Ann")
    second = await new_player(beside=first)
    await second.go(code)
    await first.sees("Your seat is now open in another window.")
    await first.tap("Take my seat back")
    await second.tap("Join as someone else")
    await second.page.get_by_label("Your name").fill("Bob")
    await second.tap("Join")
    await expect(first.page.locator(".roster-name > b")).to_have_text(["Ann", "Bob"])
    await second.reload()
    await expect(second.page.locator(".roster-name", has_text="You")).to_contain_text("Bob")

    await first.tap("Remove Bob", "Remove")
    await second.sees("The host has taken you off this table.")
    await second.page.reload()
    await second.sees("The host has taken you off this table.")
    await expect(first.page.locator(".roster-name > b")).to_have_text(["Ann"])


async def test_the_host_is_asked_before_starting_without_someone(server, new_player):
    ann, bob = await new_player(), await new_player()
    await bob.join(await ann.host("Ann"), "Bob")
    await ann.tap("Play")
    await ann.sees("Not ready yet: Bob.")
    await ann.key("Escape")
    await expect(ann.button("Start anyway")).to_have_count(0)
    await ann.tap("Play", "Start anyway")
    await expect(bob.button("UNO!")).to_be_visible()
    await expect(bob.page.locator(".table")).to_be_visible()


async def test_a_latecomer_watches_and_is_given_a_bots_hand(sit_down, new_player):
    (ann,) = await sit_down({"Ann": "r1 r2 r3", "easy": "g1 b2"})
    dee = await new_player()
    await dee.join("CDFHJ", "Dee")
    await dee.sees("You are watching.")
    assert await dee.cards() == []
    await ann.tap("Take over from easy")
    assert await dee.cards() == ["green 1", "blue 2"]


async def test_a_declined_watcher_can_ask_again_in_the_lobby(sit_down, new_player):
    (ann,) = await sit_down({"Ann": "r1 r2 r3", "easy": "g1 b2"})
    dee = await new_player()
    await dee.join("CDFHJ", "Dee")
    await ann.tap("Not now", "Menu", "Change game or players", "Change game or players")
    await expect(dee.page.locator(".lobby")).to_contain_text("You are watching.")
    await dee.tap("Ask for a seat", "I'm ready")
    await expect(ann.page.locator(".roster li", has_text="Dee").locator(".ready-mark")).to_be_visible()
