"""Plays on as a sensible person would, from what the page shows."""

_NEXT_STEP = """() => {
  const find = (selector) => [...document.querySelectorAll(selector)].find((each) => each.offsetParent);
  if (document.querySelector(".sheet, [data-phase=over]")) return "over";
  if (find(".cover, .count")) return null;
  const go = "[data-race=cued]:not([data-pressed]) [data-racing]";
  const start = "[data-lesson] .control-timer"; // Only a lesson waits for it.
  const moves = [".control-uno[data-due]", ".answer-accept", ".answer", "[data-raised]", "[data-due]"];
  return (document.querySelector("[data-race]") ? [go, start] : moves).find(find) ?? null;
}"""
_MOST_STEPS = 3000
_LAST_CARD_SHOWN = 1700
FRAME = 16


async def tap_it(player, target):
    await player.touch(target)


async def finish_round(server, players, do=tap_it):
    """Plays until the round is over. `do` works a control: by tapping, unless another way is given."""
    for _ in range(_MOST_STEPS):
        for player in players:
            selector = await player.page.evaluate(_NEXT_STEP)
            if selector == "over":
                await until_sheet(server, *players)
                return
            if selector:
                if "racing" in selector:
                    await server.pass_time(120)
                await do(player, player.page.locator(selector).first)
                break
        else:
            await server.skip_ahead()
    raise AssertionError("the round did not end")


async def until_sheet(server, *players):
    if server.clocks:
        await server.pass_time(_LAST_CARD_SHOWN)
    for player in players:
        await player.page.locator(".sheet").wait_for()


async def until_cue(server, player):
    while not await player.page.locator("[data-race=cued]").count():
        await server.skip_ahead()
    if server.clocks:
        await server.pass_time(FRAME)
    else:
        await player.page.evaluate("new Promise(requestAnimationFrame)")


async def race(server, *presses):
    """Waits for the cue, and then has each (player, milliseconds) press that long after it was shown.

    The pages must be in step. A frame takes up to `FRAME`, so a time may come out that much longer.
    """
    await until_cue(server, presses[0][0])
    passed = 0
    for player, time in presses:
        await server.pass_time(time - passed)
        await player.touch(player.page.locator(".control-main"))
        passed = time


async def until_catch(server, player):
    while not await player.page.locator(".control-catch[data-due]").count():
        await server.skip_ahead()
