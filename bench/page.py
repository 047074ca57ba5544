"""How heavy the page is, and how quickly it opens, answers a tap and shows a race's cue on a slow phone.

    .venv/bin/python -m bench.page [--hands N]

Chromium plays Flash by touch against the real server on loopback, with motion and sound on. Each time
runs to the end of a frame. An answer: from the finger landing until the card starts to rise. A reply: from
the finger lifting, 80 ms later, until the server's view is drawn. A cue: from its message arriving until it
shows. A bare page with one button is timed beside the game.
"""

import argparse
import asyncio
from statistics import median, quantiles

from playwright.async_api import async_playwright

from flashdown.server.assets import load_assets
from scripts.chromium import find_chromium
from tests.browser.autoplay import until_cue
from tests.browser.browsers import launch, serving
from tests.browser.weight import first_load
from tests.table.harness import CODE, record_of

SLOWDOWN = 4

_STOPWATCH = """
window.timed = { answers: [], replies: [], cues: [], cuesSent: 0 };
const afterFrame = (then) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => then(performance.now());
  port2.postMessage(0);
});
const awaited = {};
const kinds = [["answers", "pointerdown", "data-touched"], ["replies", "pointerup", "data-top"]];
for (const [kind, event, attribute] of kinds) {
  addEventListener(event, ({ target, timeStamp }) => {
    awaited[kind] = target.closest(".held, #bare") ? timeStamp : null;
  }, true);
  new MutationObserver(() => {
    const since = awaited[kind];
    awaited[kind] = null;
    if (since) afterFrame((now) => timed[kind].push(now - since));
  }).observe(document, { subtree: true, attributeFilter: [attribute] });
}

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
_BARE_PAGE = """<meta name=viewport content="width=device-width"><button id=bare
  style="width:90px;height:90px" onpointerdown="this.dataset.touched = this.textContent = Math.random()"
  onclick="this.dataset.top = this.textContent = Math.random()">"""
_SLOW_LINK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 200_000}
_OPENINGS = [
    ("home", "", ".home"),
    ("a guest's join page", CODE, "#name"),
    ("one line of text", "healthz", "pre"),
]
_OPENING_WATCH = """window.opened = new Promise((resolve) => new MutationObserver(() => {
  if (document.querySelector("SHOWN")) requestAnimationFrame(() => resolve(performance.now()));
}).observe(document, { subtree: true, childList: true }))"""
_HAND = "r-slap r1 r2 r-slap r3 r4 r-slap r6 g1 g2"
_PHONE = {"reduced_motion": "no-preference"}


async def slow_down(player, slowdown):
    player.devtools = await player.page.context.new_cdp_session(player.page)
    await player.devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})


async def tap(player, target):
    """With the moment that a person takes to look, and nothing else going on until it is answered."""
    await asyncio.sleep(0.5)
    box = await target.bounding_box()
    await asyncio.sleep(0.2)
    finger = {"x": box["x"] + 15, "y": box["y"] + 25}
    await player.devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    await asyncio.sleep(0.08)
    await player.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await asyncio.sleep(0.3)


async def play_hand(server, browsers, slowdown):
    (player,) = await browsers.sit_down({"Ann": _HAND, "easy": "b1 b2", "hard": "b3 b4"}, player=_PHONE)
    await player.page.add_init_script(_STOPWATCH)
    await player.reload()
    await player.tap("Resume")
    await server.pass_time(3000)
    await slow_down(player, slowdown)
    for card in _HAND.split()[:-2]:
        server.dice.picks.append(0)
        await tap(player, player.page.locator(f"[data-card={card}]").first)
        await player.key("Space")
        if card == "r-slap":
            await asyncio.sleep(0.5)
            await until_cue(server, player)
            await asyncio.sleep(0.2)
            await player.key("Space")
            await server.pass_time(3500)
    timed = await player.page.evaluate("timed")
    await player.page.context.close()
    return timed


async def play(browser, slowdown, hands):
    totals = {"answers": [], "replies": [], "cues": [], "cuesSent": 0}
    for _ in range(hands):
        async with serving(browser) as (server, browsers):
            for key, value in (await play_hand(server, browsers, slowdown)).items():
                totals[key] += value
    return totals


async def bare(browser, slowdown):
    async with serving(browser) as (_, browsers):
        player = await browsers.new_player(**_PHONE)
        await player.page.add_init_script(_STOPWATCH)
        await player.page.goto(f"data:text/html,{_BARE_PAGE}")
        await slow_down(player, slowdown)
        for _ in range(15):
            await tap(player, player.page.locator("#bare"))
        return await player.page.evaluate("timed")


async def opening_times(browser, path, shown):
    """Until a screen shows on a slow link, at a first visit and at the next."""
    async with serving(browser) as (server, browsers):
        server.store.records[CODE] = record_of({"Ann": "r1", "easy": "g1"})
        player = await browsers.new_player(**_PHONE)
        await player.page.add_init_script(_OPENING_WATCH.replace("SHOWN", shown))
        devtools = await player.page.context.new_cdp_session(player.page)
        await devtools.send("Network.enable")
        await devtools.send("Network.emulateNetworkConditions", _SLOW_LINK)
        times = []
        for _ in range(2):
            await player.page.goto(server.url + path, wait_until="commit")
            times.append(await player.page.evaluate("opened"))
            await player.page.wait_for_load_state("networkidle")
            await player.page.goto("about:blank")
        return times


async def show_openings(browser):
    print(f"{'seconds to open, 150 ms and 1.6 Mbit/s':<42}{'first':<22}again")
    for name, path, shown in _OPENINGS:
        runs = [await opening_times(browser, path, shown) for _ in range(5)]
        seconds = [[each / 1000 for each in visit] for visit in zip(*runs, strict=True)]
        cells = [f"{median(each):.2f} ({min(each):.2f} to {max(each):.2f})" for each in seconds]
        print(f"{name:<42}" + "   ".join(cells))


async def show_weight(browser):
    async with serving(browser) as (_, browsers):
        load = await first_load(await browsers.new_player())
    print(f"Up to the first hand, in English: {load.sent / 1000:.0f} kB in {len(load.urls)} requests")
    words = {name: len(each.packed) for name, each in load_assets().items() if name.startswith("text/")}
    more = {name: (size - words["text/en.json"]) / 1000 for name, size in words.items()}
    print(f"In another language: up to {max(more.values()):.0f} kB more, for {max(more, key=more.get)}")


async def main(hands):
    async with async_playwright() as playwright:
        browser = await launch(playwright, find_chromium())
        await show_weight(browser)
        await show_openings(browser)
        if not hands:
            return
        print(f"{'milliseconds':<36}count median   p95   max")
        show(f"game, CPU slowed {SLOWDOWN}x", await play(browser, SLOWDOWN, hands))
        show("game, full speed", await play(browser, 1, 1))
        show(f"bare page, slowed {SLOWDOWN}x", await bare(browser, SLOWDOWN))


def show(name, timed):
    for kind in ("answers", "replies", "cues"):
        if times := timed[kind]:
            high = quantiles(times, n=20, method="inclusive")[-1]
            print(f"{name:<24}{kind:<12}{len(times):>5}{median(times):>7.0f}{high:>6.0f}{max(times):>6.0f}")
    if timed["cuesSent"]:
        print(f"{name:<24}cues dropped{timed['cuesSent'] - len(timed['cues']):>5}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--hands", type=int, default=5, help="of eight taps and three races, on the slowed CPU"
    )
    asyncio.run(main(parser.parse_args().hands))
