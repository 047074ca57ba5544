"""Playing in pairs."""

import pytest
from playwright.async_api import expect

from flashdown.table import timing
from tests.browser.autoplay import finish_round
from tests.browser.layout import TVS
from tests.browser.table.test_easy_view import EASY, width_of
from tests.browser.tiers import everywhere
from tests.browser.units import open_unit
from tests.table.harness import CODE

pytestmark = pytest.mark.asyncio(loop_scope="session")

FOUR = {"Ann": "r1", "Bob": "g6 g7", "Cy": "b-skip b1", "Gran": "y2"}


async def tints(player, selector):
    return await player.page.locator(selector).evaluate_all("(all) => all.map((each) => each.dataset.tint)")


@pytest.mark.everywhere
async def test_a_match_in_pairs_on_four_phones_and_a_tv(server, new_player):
    everyone = ann, bob, cy, gran = [await new_player() for _ in range(4)]
    code = await ann.host("Ann")
    await bob.join(code, "Bob")
    await cy.join(code, "Cy")
    await ann.touch(ann.page.get_by_role("switch", name="Partners"))
    await cy.sees("Until someone comes")
    await gran.join(code, "Gran")
    tv = await new_player(TVS[1])
    await tv.go(f"{code}?screen")
    await ann.tap("Pair up Gran")
    await ann.tap("Ann: With Gran")
    for player, names in ((bob, ".seated .roster-name b"), (tv, ".tv-players .seat-name")):
        await expect(player.page.locator(names)).to_have_count(4)
        shown = await player.page.locator(names).all_text_contents()
        assert sorted(map(sorted, (shown[:2], shown[2:]))) == [["Ann", "Gran"], ["Bob", "Cy"]]
    first, second, third, fourth = await tints(bob, ".seated li")
    assert first == second != third == fourth

    await ann.open_settings()
    await ann.choose("Classic")
    await ann.touch(ann.page.get_by_text("More", exact=True))
    await ann.page.get_by_label("Points to win").fill("30")
    await ann.page.get_by_label("Cards in a hand").fill("3")
    await ann.page.get_by_label("Cards in a hand").blur()
    for guest in everyone[1:]:
        await guest.tap("I'm ready")
    await ann.tap("Play")
    await server.pass_time(timing.COUNT_IN)
    await expect(ann.page.locator(".partner-hand .card")).to_have_count(3)
    label = await ann.page.locator(".partner-hand").get_attribute("aria-label")
    assert label.startswith("Your partner Gran has: ")
    assert all(card.removesuffix(": Bluff") in label for card in await gran.cards())
    await expect(tv.page.locator(".partner-hand")).to_have_count(0)
    await finish_round(server, everyone)
    while await ann.button("Next round").count():
        for player in everyone:
            await player.tap("Next round")
        await server.pass_time(timing.COUNT_IN)
        await finish_round(server, everyone)
    for player in (*everyone, tv):
        await expect(player.page.locator(".score-rows li")).to_have_count(2)
        await expect(player.page.locator("[data-place='1'] .avatar")).to_have_count(2)
    titles = [await player.page.locator(".headline h1").text_content() for player in everyone]
    assert sum(title.startswith("You and ") for title in titles) == 2


async def test_the_sheet_counts_the_other_pairs_cards_and_a_latecomer_is_told_what_they_get(
    sit_down, new_player
):
    ann, bob = await sit_down(FOUR, 2, edition="classic", partners=True)
    await ann.tap("red 1")
    await ann.sees("You and Cy take round 1!")
    await bob.sees("The pair scores 15 points. (13 + 2)")
    dee = await new_player()
    await dee.join(CODE, "Dee")
    await ann.tap("New seat next match")
    await dee.sees("will get a partner in the next match")


async def test_either_partner_can_change_their_picture(new_player):
    ann, bob = await new_player(), await new_player()
    await bob.join(await ann.host("Ann"), "Bob")
    await ann.touch(ann.page.get_by_role("switch", name="Partners"))
    await ann.tap("Pair up Ann", "Bob: With Ann")
    assert await tints(bob, ".seated li") == ["peach", "peach", "sky", "sky"]
    await bob.touch(bob.page.locator(".look-button"))
    await expect(bob.page.locator("[data-kind=tint]")).to_be_hidden()
    picture = bob.page.locator("[data-kind=picture] input:enabled:not(:checked)").first
    wanted = await picture.get_attribute("value")
    await bob.touch(picture)
    await expect(ann.page.locator(".seated li").nth(1).locator(".avatar")).to_have_attribute(
        "data-picture", wanted
    )


async def test_a_passed_screen_pairs_neighbours_until_they_are_shuffled(server, new_player):
    screen = await new_player()
    await screen.go()
    await screen.tap("Pass and play", "Add a player")
    for place, name in enumerate(("Ann", "Bob", "Cy"), 1):
        await screen.page.get_by_label(f"Name of Player {place}").fill(name)
    await screen.touch(screen.page.get_by_role("switch", name="Partners"))
    await screen.sees("Ann and Bob")
    await screen.tap("Shuffle pairs")
    await screen.sees("Bot and Bob")
    await screen.tap("Play")
    await expect(screen.page.locator(".seat")).to_have_count(4)
    await expect(screen.page.locator(".seat", has_text="Ann:")).to_contain_text("Partner of Cy")
    await expect(screen.page.locator(".partner-hand")).to_be_hidden()
    while not await screen.page.locator(".hand-cover button").first.is_visible():
        await server.skip_ahead()
    await screen.touch(screen.page.locator(".hand-cover button").first)
    await expect(screen.page.locator(".partner-hand")).to_be_visible()
    await screen.look_away()
    await expect(screen.page.locator(".partner-hand .card")).to_have_count(0)


async def test_the_score_pad_scores_pairs(new_player):
    screen = await open_unit(new_player, "Showdown unit")
    await screen.tap("Scores", "Add a player", "Add a player")
    await screen.touch(screen.page.get_by_role("switch", name="Partners"))
    await screen.tap("Score a round")
    await screen.choose("Player 3")
    await expect(screen.page.get_by_label("Points left for Player 1")).to_be_hidden()
    for number in (2, 4):
        await screen.page.get_by_label(f"Points left for Player {number}").fill("20")
    await screen.tap("Save")
    await screen.sees("Player 1 and Player 3 +40")
    await expect(screen.page.locator(".standings .total:visible")).to_have_text(["40", "0"])


async def test_the_easy_view_keeps_its_huge_top_card(sit_down):
    hands = FOUR | {"Ann": "r1 r2 g3 g4 b5 y6 wild"}
    (ann,) = await sit_down(hands, 1, {"size": (320, 568), "script": EASY}, partners=True)
    assert await width_of(ann, ".discards .card") > 1.2 * await width_of(ann, ".held") >= 1.2 * 68


@pytest.mark.parametrize("size", [(320, 568), *everywhere(((390, 844),), ((844, 390),))])
async def test_four_hands_and_the_words_of_a_replay_are_in_view(sit_down, size):
    hands = dict.fromkeys(FOUR, "g1 g2 g3 g4 b1 b2 b3") | {"Ann": "r1"}
    (ann,) = await sit_down(hands, 1, {"size": size}, edition="classic", partners=True)
    await ann.tap("red 1", "Watch again")
    await expect(ann.page.locator(".open-hand")).to_have_count(4)
    controls = await ann.page.locator(".playback").bounding_box()
    for part in await ann.page.locator(".open-hand").all():
        box = await part.bounding_box()
        assert box["y"] + box["height"] <= controls["y"] or box["x"] + box["width"] <= controls["x"]
    for part in await ann.page.locator(".open-hand, .replay-words").all():
        await expect(part).to_be_in_viewport(ratio=1)
