"""Opens browsers at the test's server, each with a profile of its own."""

from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.browser.player import PHONE, Player
from tests.browser.server import Server
from tests.table.harness import CODE, LEVELS, record_of

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
_OFF = [
    # An ordinary Chromium loads these pages of its own for every profile, at more cost than the game's.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # This list replaces Playwright's, so it repeats those that keep a test steady and off the network.
    *("PaintHolding", "DestroyProfileOnBrowserClose", "AvoidUnnecessaryBeforeUnloadCheckSync", "Translate"),
    *("MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch"),
]
QUIET.append(f"--disable-features={','.join(_OFF)}")
_QUICK_START = "--js-flags=--liftoff-only"  # Optimising the exported engine takes longer than a test uses it.
_PATIENCE = 20_000  # Milliseconds. It only turns a hang into a failure.

IN_STEP = {"in_step": True}


async def launch(playwright, path):
    expect.set_options(timeout=_PATIENCE)
    return await playwright.chromium.launch(executable_path=path, args=[*QUIET, _QUICK_START])


class Browsers:
    def __init__(self, browser, server, watch=None, **options):
        """`watch` is a script for every page."""
        self._watch = watch
        self.players = []
        self._browser, self._server = browser, server
        self._options = {"locale": "en-GB", "reduced_motion": "reduce"} | options

    async def new_player(self, size=PHONE, touch=None, beside=None, in_step=False, script=None, **options):
        """`beside` opens another tab in that player's browser, and `script` runs before each page.

        With `in_step`, the page's own timers and frames also wait for the test to move the server's clock.
        """
        touch = size[0] < 1000 if touch is None else touch
        device = {"viewport": {"width": size[0], "height": size[1]}, "has_touch": touch, "is_mobile": touch}
        options = self._options | device | options
        context = beside.page.context if beside else await self._browser.new_context(**options)
        context.set_default_timeout(_PATIENCE)
        if in_step:
            await context.clock.install(time=0)
            await context.clock.pause_at(3600)
            self._server.clocks.append(context.clock)
        for each in filter(None, (script, not beside and self._watch)):
            await context.add_init_script(each)
        self.players.append(Player(await context.new_page(), self._server, touch))
        return self.players[-1]

    async def sit_down(self, hands, browsers=None, player=None, **position):
        """Starts a round at a set position (see `record_of`), with a browser for each of the first people."""
        self._server.store.records[CODE] = record_of(hands, **position)
        players = []
        for name in [name for name in hands if name not in LEVELS][:browsers]:
            players.append(await self.new_player(**(player or {})))
            await players[-1].page.add_init_script(f"localStorage['flashdown.seat.{CODE}'] ??= '\"{name}\"'")
            await players[-1].go(CODE)
            await expect(players[-1].page.locator(".cover")).to_be_visible()
        await players[0].touch(players[0].page.locator(".cover .primary"))
        await self._server.pass_time(3000)
        return players

    async def close(self):
        self._server.clocks.clear()
        for player in self.players:
            await player.page.context.close()


@asynccontextmanager
async def serving(browser, **options):
    """A server and its browsers, for a script that runs outside pytest."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        server = Server(monkeypatch)
        await server.start()
        browsers = Browsers(browser, server, **options)
        yield server, browsers
        await browsers.close()
        await server.stop()
