"""A TV shows the table and takes no seat."""

import pytest
from playwright.async_api import expect

from tests.browser.autoplay import race, until_cue, until_sheet
from tests.browser.browsers import IN_STEP
from tests.browser.crowds import LONGEST, OTHERS
from tests.browser.kept import keep
from tests.browser.layout import TVS, check
from tests.browser.player import LAPTOP
from tests.browser.tiers import everywhere
from tests.table.harness import CODE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_screen_makes_a_table_for_the_first_phone_and_outlasts_a_lock(new_player):
    tv, ann, bob = await new_player(LAPTOP), await new_player(), await new_player()
    await tv.go()
    await tv.tap("Use this screen as the TV")
    await tv.sees("The first to join is the host.")
    await expect(tv.page.get_by_role("img", name="QR code")).to_be_visible()
    code = await tv.page.locator(".code").inner_text()
    await ann.join(code, "Ann")
    await bob.join(code, "Bob")
    await ann.touch(ann.page.get_by_label("Lock table"))
    await tv.reload()
    await tv.sees("Waiting for Bob.")
    await bob.tap("I'm ready")
    await tv.sees("Ann starts the game from their phone.")
    await expect(tv.page.locator(".tv-players .seat-name")).to_have_text(["Ann", "Bob"])
    await bob.tap("I'm ready")
    await ann.tap("Play")
    await tv.reload()
    await expect(tv.page.locator(".seat .seat-name")).to_have_text(["Ann", "Bob"])


@pytest.mark.parametrize(("motion", "arrival"), [("no-preference", "dealt"), ("reduce", "none")])
async def test_people_are_dealt_to_the_lobbys_free_seats(new_player, motion, arrival):
    tv, ann = await new_player(TVS[0], reduced_motion=motion), await new_player()
    await tv.go()
    await tv.tap("Use this screen as the TV")
    await expect(tv.page.locator(".qr")).to_be_visible()
    await expect(tv.page.get_by_role("heading", level=1)).to_be_focused()
    free = tv.page.locator(".free-seat:visible")
    await expect(free).to_have_count(5)
    assert await check(tv, "tv-lobby-0", TVS) == []
    await ann.join(await tv.page.locator(".code").inner_text(), "Ann")
    await expect(free).to_have_count(4)
    await expect(tv.page.locator(".tv-players [data-seat]")).to_have_css("animation-name", arrival)
    await ann.touch(ann.page.get_by_label("Lock table"))
    await expect(free).to_have_count(0)


@pytest.mark.parametrize(("count", "face"), [(10, 80), *everywhere((3, 170), (6, 80))])
async def test_a_kept_tables_lobby_has_room_for_faces_and_its_season(sit_down, new_player, count, face):
    hands = dict.fromkeys(["Ann", "W" * 16, *OTHERS][:count], "r1")
    house = dict.fromkeys(["stacking", "four_on_two", "seven_zero", "jump_in", "draw_to_match"], True)
    (ann,) = await sit_down(hands, 1, edition="classic", target=0, **house)
    await ann.tap("red 1")
    await keep(ann, "Friday nights")
    await ann.tap("Change game or players")
    tv = await new_player(TVS[0], locale=LONGEST)
    await tv.go(f"{CODE}?screen")
    await ann.tap("Show it there")
    await tv.sees("Friday nights")
    await expect(tv.page.locator(".qr")).to_be_visible()
    assert await check(tv, f"tv-lobby-{count}", TVS) == []
    await expect(tv.page.locator(".season-standings li:visible")).to_have_count(count)
    await expect(tv.page.locator(".picture-guide")).to_be_in_viewport(ratio=0.99)
    faces = [await each.bounding_box() for each in await tv.page.locator(".tv-players .avatar").all()]
    assert len(faces) == count
    assert min(min(each["width"], each["height"]) for each in faces) >= face


async def test_a_screen_shows_a_race_and_its_result_but_no_cue_and_no_hand(server, sit_down, new_player):
    ann, bob = await sit_down({"Ann": "r-slap r1", "Bob": "g7 y8"}, draw="b3 b4", player=IN_STEP)
    tv, frames = await new_player(LAPTOP, **IN_STEP), []
    tv.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    await tv.go(CODE)
    await tv.tap("Show the table on this screen")
    await tv.sees("Ann's turn")
    await ann.tap("UNO!", "red SLAP", "Start the race")
    await until_cue(server, ann)
    await expect(ann.page.locator(".race-cued")).to_be_visible()
    await expect(tv.page.locator(".race-cued")).to_be_hidden()
    await tv.sees("Watch your phone!")
    await race(server, (ann, 200), (bob, 400))
    await expect(tv.page.locator(".result")).to_contain_text("Ann was fastest!")
    received = "".join(frames)
    assert '"r-slap"' in received
    assert [secret for secret in ('"cue"', '"r1"', '"g7"', '"y8"', '"b3"') if secret in received] == []
    await server.pass_time(1500)
    server.dice.picks.append(0)
    await bob.tap("Done")
    await ann.tap("red 1")
    await until_sheet(server, tv)
    await tv.sees("22 points in hand")
    await expect(tv.page.locator(".card")).to_have_count(0)
