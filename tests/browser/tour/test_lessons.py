"""Each step of a lesson, with its arrow and its shouts."""

import pytest

from tests.browser.autoplay import FRAME, finish_round, until_cue
from tests.browser.crowds import CATALOGUES
from tests.browser.layout import HOLD_SHOUTS
from tests.browser.tour.tour import SMALLEST, route

STEPS = {"flash": 10, "showdown": 9}


async def lesson_steps(tour, player, game):
    """Follows the arrow, and stops before each tap until it has pointed at every kind of thing."""
    await player.touch(player.page.locator(".games .button").nth(list(STEPS).index(game)))
    await tour.tap(player, "home.learn")
    await tour.sees(player, f".table[data-edition={game}]")
    pointed = player.page.locator(".table:not([data-pressed]) :has(> .pointer)")
    for step in range(STEPS[game]):
        while not await pointed.count():
            await tour.server.skip_ahead()
        if await pointed.get_attribute("data-racing") is not None:
            await until_cue(tour.server, player)
            await tour.server.pass_time(300)
        yield step
        await player.touch(pointed)


@pytest.mark.everywhere
@route(every_language=True)
async def test_flash(tour):
    ann = await tour.player()
    async for step in lesson_steps(tour, ann, "flash"):
        await (tour.glance if step else tour.stop)(ann, ".pointer")


@route(every_language=True, devices=SMALLEST)
async def test_showdown(tour):
    ann = await tour.player(script=HOLD_SHOUTS)
    shouts, heard = ann.page.locator(".shout"), set()
    async for step in lesson_steps(tour, ann, "showdown"):
        await tour.server.pass_time(FRAME)
        if words := await shouts.all_text_contents():
            heard.update(words)
            await tour.glance(ann, ".pointer", [tour.manner.device])
            await shouts.evaluate_all("shouts => shouts.forEach((each) => each.remove())")
        is_new = step == 0 or await ann.page.locator(".control-catch[data-due]").count()
        await (tour.stop if is_new else tour.glance)(ann, ".pointer")
    words = CATALOGUES[tour.manner.language]
    assert heard >= {"+2", "+4", words["shout.caught"], words["shout.challenged"], words["control.uno"]}
    await finish_round(tour.server, [ann])
    await shouts.evaluate_all("shouts => shouts.forEach((each) => each.remove())")
    await tour.stop(ann, "lesson.done")
