"""How heavy the page is, and how quickly it answers a tap and shows a race's cue on a slow phone.

    .venv/bin/python -m bench.page [--rounds N]

Chromium plays whole rounds by touch against the real server on loopback, with motion and sound on. A tap
is timed from the finger lifting off a card to the end of the frame that shows the server's answer, and a
cue from its message arriving to the end of the frame that shows it. A bare page is timed beside the game.
"""

import argparse
import asyncio
from statistics import median, quantiles

import pytest
from playwright.async_api import async_playwright

from scripts.chromium import find_chromium
from tests.browser.autoplay import finish_round
from tests.browser.browsers import Browsers, launch
from tests.browser.server import Server
from tests.browser.weight import first_load

SLOWDOWN = 4

_STOPWATCH = """
window.timed = { taps: [], cues: [], cuesSent: 0 };
const afterFrame = (then) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => then(performance.now());
  port2.postMessage(0);
});
let lifted = null;
addEventListener("pointerup", ({ target, timeStamp }) => {
  lifted = target.closest(".held:not([data-card^=wild]), #bare") ? timeStamp : null;
}, true);
new MutationObserver(() => {
  const since = lifted;
  lifted = null;
  if (since) afterFrame((now) => timed.taps.push(now - since));
}).observe(document, { subtree: true, attributeFilter: ["data-top"] });

window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data, timeStamp }) => {
      if (!data.startsWith('{"type":"cue"')) return;
      timed.cuesSent++;
      afterFrame((now) => {
        const face = document.querySelector(".race-cued");
        if (getComputedStyle(face).visibility === "visible") timed.cues.push(now - timeStamp);
      });
    });
  }
};
"""
_BARE_PAGE = """<button id=bare style="width:90px;height:90px"
  onclick="this.dataset.top = this.textContent = Math.random()">"""


async def slowed_phone(browsers, slowdown):
    player = await browsers.new_player(reduced_motion="no-preference", device_scale_factor=2)
    await player.page.add_init_script(_STOPWATCH)
    session = await player.page.context.new_cdp_session(player.page)
    await session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    return player


async def at_a_persons_pace(player, target):
    """The table's clock jumps, so the page is given the moment that a person would take to look."""
    if "control-main" not in await target.get_attribute("class"):
        await asyncio.sleep(0.7)
    await player.touch(target)


async def play(server, browsers, slowdown, rounds):
    totals = {"taps": [], "cues": [], "cuesSent": 0}
    player = await slowed_phone(browsers, slowdown)
    skip_ahead = server.skip_ahead

    async def skip_ahead_after_a_frame():
        await player.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 20)))")
        await skip_ahead()

    server.skip_ahead = skip_ahead_after_a_frame
    for game in ("Flash", "Showdown") * rounds:
        await player.go()
        await player.tap(f"Play {game}")
        await player.page.locator(".table").wait_for()
        await finish_round(server, [player], at_a_persons_pace)
        for key, value in (await player.page.evaluate("timed")).items():
            totals[key] += value
    server.skip_ahead = skip_ahead
    await player.page.close()
    return totals


async def bare(browsers):
    player = await slowed_phone(browsers, SLOWDOWN)
    await player.page.goto(f"data:text/html,{_BARE_PAGE}")
    for _ in range(60):
        await player.page.locator("#bare").tap()
        await asyncio.sleep(0.1)
    return await player.page.evaluate("timed")


def spread(times):
    if len(times) < 2:
        return ""
    high = quantiles(times, n=20, method="inclusive")[-1]
    return f"{len(times):>4} {median(times):>7.0f} {high:>5.0f} {max(times):>5.0f}"


async def main(rounds):
    async with async_playwright() as playwright:
        with pytest.MonkeyPatch.context() as monkeypatch:
            server = Server(monkeypatch)
            await server.start()
            browsers = Browsers(await launch(playwright, find_chromium()), server)
            load = await first_load(await browsers.new_player())
            print(f"First load: {load.sent / 1000:.0f} kB over the wire in {len(load.urls)} requests", end="")
            print(f" ({load.unpacked / 1000:.0f} kB unpacked)\n")
            runs = {
                "game, full speed": await play(server, browsers, 1, rounds),
                f"game, CPU slowed {SLOWDOWN}x": await play(server, browsers, SLOWDOWN, rounds),
                f"bare page, slowed {SLOWDOWN}x": await bare(browsers),
            }
            await browsers.close()
            await server.stop()
    print(f"{'milliseconds':<24}taps  median   p95   max    cues  median   p95   max  dropped")
    for name, run in runs.items():
        dropped = run["cuesSent"] - len(run["cues"]) if run["cuesSent"] else ""
        print(f"{name:<24}{spread(run['taps'])}    {spread(run['cues'])} {dropped:>8}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=4, help="of each game, at each speed")
    asyncio.run(main(parser.parse_args().rounds))
