"""Plays on as a sensible person would, from what the page shows."""

_NEXT_STEP = """() => {
  const find = (selector) => [...document.querySelectorAll(selector)].find((each) => each.offsetParent);
  if (find(".cover, .count")) return null;
  const paddle = "[data-race=cued]:not([data-pressed]) [data-racing]";
  const moves = [".control-uno[data-due]", ".answer-accept", ".answer", "[data-raised]", "[data-due]"];
  return (document.querySelector("[data-race]") ? [paddle] : moves).find(find) ?? null;
}"""
_MOST_STEPS = 3000


async def tap_it(player, target):
    await player.touch(target)


async def finish_round(server, players, do=tap_it):
    """Plays until the round is over. `do` works a control: by tapping, unless another way is given."""
    page = players[0].page
    for _ in range(_MOST_STEPS):
        if await page.locator(".sheet, [data-phase=over]").count():
            for player in players:
                await player.page.locator(".sheet").wait_for()
            return
        for player in players:
            if selector := await player.page.evaluate(_NEXT_STEP):
                if "racing" in selector:
                    await server.pass_time(120)
                await do(player, player.page.locator(selector).first)
                break
        else:
            await server.skip_ahead()
    raise AssertionError("the round did not end")


async def until_cue(server, player):
    while not await player.page.locator("[data-race=cued]").count():
        await server.skip_ahead()
    await player.page.evaluate("new Promise(requestAnimationFrame)")


async def until_catch(server, player):
    while not await player.page.locator(".control-catch[data-due]").count():
        await server.skip_ahead()
