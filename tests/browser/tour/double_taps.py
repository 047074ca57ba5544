"""Finds the buttons outside play on which a second tap does a second thing."""

from flashdown.table.protocol.reading import Pong
from tests.browser.fingers import land, spot_on

# Gives each control outside play that can be reached a name, and returns the names.
_CONTROLS = """() => {
  const counts = {};
  const root = document.querySelector("dialog[open], .drawer:not([hidden])") ?? document;
  const all = root.querySelectorAll("button, a, summary, [type=checkbox], [type=radio]");
  const shown = (each) => each.checkVisibility({ visibilityProperty: true }) && !each.matches(":disabled");
  return [...all].filter((each) => shown(each) && !each.dataset.taps).map((each) => {
    const name = each.ariaLabel || (each.labels?.[0] ?? each).textContent;
    counts[name] = (counts[name] ?? 0) + 1;
    return (each.dataset.tested = `${name} ${counts[name]}`);
  });
}"""
_ALL_THAT_SHOWS = """() => {
  const page = document.querySelector("main").cloneNode(true);
  for (const each of page.querySelectorAll(".ghost, .qr, .invite, .copyable")) each.remove();
  const fields = [...document.querySelectorAll("input, select")].map((each) => [each.value, each.checked]);
  const place = [location.href, history.length, document.activeElement.id];
  return [page.innerHTML, fields, place, { ...localStorage }];
}"""
# The page's guard listens on the window, so it hears these taps and no control does.
_UNGUARDED = f"""() => {{
  const names = ({_CONTROLS})();
  const stop = (event) => event.stopPropagation();
  const getsThrough = (target, clientX) =>
    target.dispatchEvent(new PointerEvent("pointerdown", {{ cancelable: true, clientX }}));
  document.addEventListener("pointerdown", stop, true);
  const unguarded = names.filter((name) => {{
    const control = document.querySelector(`[data-tested="${{CSS.escape(name)}}"]`);
    getsThrough(document.documentElement, -99);
    getsThrough(control, 0);
    return getsThrough(control, 0);
  }});
  document.removeEventListener("pointerdown", stop, true);
  return unguarded;
}}"""


async def unguarded(player):
    """The quick search, which changes nothing: the controls that would hear a second tap on themselves."""
    return await player.page.evaluate(_UNGUARDED)


async def second_actions(arrive):
    """The whole search, with real taps. `arrive` brings a player to the screen afresh, and returns them."""

    async def controls(player):
        await player.until_idle()
        return await player.page.evaluate(_CONTROLS)

    player = await arrive()
    names = present = await controls(player)
    assert names
    faults = []
    for name in names:
        if present != names:
            await controls(await arrive())
        if await _has_second_action(player, player.page.locator(f'[data-tested="{name}"]')):
            faults.append(name)
        present = await player.page.evaluate(_CONTROLS)
    return faults


async def _has_second_action(player, target):
    """Returns whether the second tap sent or changed anything."""
    page, server = player.page, player.server

    async def state():
        sent = [each for each in server.heard(object) if not isinstance(each, Pong)]
        return len(sent), len(server.store.records), await page.evaluate(_ALL_THAT_SHOWS)

    spot = await spot_on(target)
    await player.rest_finger()
    await land(player, *spot)
    await player.until_idle()
    before = await state()
    await land(player, *spot)
    await player.until_idle()
    return await state() != before
