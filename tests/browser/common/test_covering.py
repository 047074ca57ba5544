"""The moments at which something lies over the table: tags, shouts, the arrow, crosses and choice prompts."""

import pytest
from playwright.async_api import expect

from tests.browser.autoplay import FRAME, until_cue
from tests.browser.browsers import IN_STEP
from tests.browser.common.test_layout import CATALOGUES, LONGEST, MIXED, OTHERS, PHONES, TVS, check, tap
from tests.browser.layout import HOLD_SHOUTS
from tests.browser.player import LAPTOP, PHONE
from tests.table.harness import CODE

pytestmark = pytest.mark.asyncio(loop_scope="session")

SMALLEST = [(320, 568), (568, 320)]
STEPS = {"flash": 10, "showdown": 9}
HOUSE_RULES = {
    **dict.fromkeys(["play_drawn", "draw_by_choice", "bluffing"], False),
    **dict.fromkeys(["draw_to_match", "stacking", "four_on_two", "seven_zero", "jump_in"], True),
    "hand_size": 10,
    "last_card_duel": True,
    "max_stake": 10,
}


@pytest.mark.parametrize("count", [4, len(HOUSE_RULES)])  # From five they run on as one tag.
async def test_the_tags_of_house_rules(server, sit_down, new_player, count):
    rules = dict(list(HOUSE_RULES.items())[:count])
    manner = {"locale": LONGEST} | IN_STEP
    (ann,) = await sit_down({"Ann": MIXED, **OTHERS}, 1, manner, edition="showdown", **rules)
    tv = await new_player(TVS[0], locale=LONGEST)
    await tv.go(f"{CODE}?screen")
    await expect(tv.page.locator(".reminder li:visible")).to_have_count(count)
    faults = await check(tv, f"tv-tags-{count}", TVS[:1])
    await ann.key("p")
    faults += await check(ann, f"paused-tags-{count}", PHONES)
    await ann.key("p")
    await expect(ann.page.locator(".reminder li:visible")).to_have_count(count)
    faults += await check(ann, f"tags-{count}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("size", [*SMALLEST, LAPTOP], ids=str)
async def test_the_shout_after_a_race_of_ten(server, sit_down, size):
    manner = {"size": size, "locale": LONGEST, "script": HOLD_SHOUTS} | IN_STEP
    (ann,) = await sit_down({"Ann": "r-slap r2 r1", **OTHERS}, 1, manner)
    await tap(ann, "[data-card=r-slap]")
    await tap(ann, ".control-slap")
    await until_cue(server, ann)
    await server.pass_time(200)
    await tap(ann, ".control-main")
    while not await ann.page.locator(".result:visible").count():
        await server.skip_ahead()
    await server.pass_time(FRAME)
    await expect(ann.page.locator(".shout")).to_have_text("+2")
    faults = await check(ann, "shout-result", [size])
    assert not faults, "\n".join(faults)


async def lesson_steps(server, player, game):
    """Follows the arrow, and stops before each tap until it has pointed at every kind of thing."""
    await player.go()
    await player.touch(player.page.locator(".games .button").nth(list(STEPS).index(game)))
    await expect(player.page.locator(f".table[data-edition={game}]")).to_be_visible()
    pointed = player.page.locator(".table:not([data-pressed]) :has(> .pointer)")
    for step in range(STEPS[game]):
        while not await pointed.count():
            await server.skip_ahead()
        if await pointed.get_attribute("data-racing") is not None:
            await until_cue(server, player)
            await server.pass_time(300)
        yield step
        await player.touch(pointed)


@pytest.mark.parametrize("size", SMALLEST, ids=str)
async def test_the_shouts_of_a_lesson(server, new_player, size):
    ann = await new_player(size, locale=LONGEST, script=HOLD_SHOUTS, **IN_STEP)
    shouts, heard, faults = ann.page.locator(".shout"), set(), []
    async for step in lesson_steps(server, ann, "showdown"):
        await server.pass_time(FRAME)
        faults += await check(ann, f"shout-{step}", [size])
        heard.update(await shouts.all_text_contents())
        await shouts.evaluate_all("shouts => shouts.forEach((each) => each.remove())")
    words = CATALOGUES[LONGEST]
    assert heard >= {"+2", "+4", words["shout.caught"], words["shout.challenged"], words["control.uno"]}
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", CATALOGUES)
@pytest.mark.parametrize("game", STEPS)
async def test_the_arrow_of_a_lesson(server, new_player, game, language):
    sizes = [*SMALLEST, PHONE, LAPTOP] if language == LONGEST else SMALLEST[:1]
    ann = await new_player(locale=language, **IN_STEP)
    faults = []
    async for step in lesson_steps(server, ann, game):
        faults += await check(ann, f"arrow-{game}-{language}-{step}", sizes)
    assert not faults, "\n".join(faults)


async def test_the_longest_names_on_the_flash_unit(new_player):
    screen = await new_player()
    await screen.go()
    await screen.tap("Use real cards", "Flash unit", *(f"Player Button {number}" for number in range(1, 7)))
    await screen.tap("Scores")
    for number in range(1, 7):
        await screen.page.get_by_label(f"Name of Player {number}").fill(f"{number:W>16}")
        await screen.key("Tab")
    await screen.tap("Back to the unit")
    await expect(screen.page.locator(".facing [data-drawn^=WWW]")).to_have_count(6)
    await expect(screen.page.locator(".leave:visible")).to_have_count(6)
    faults = await check(screen, "unit-names")
    assert not faults, "\n".join(faults)
