"""A route walks through some of the game's states, and every audit is made wherever it stops.

A route names things by a catalogue's key or by a CSS selector, so it can be walked in any language.
`("claim.i_am", "Bob")` is a key with the value that it holds.

`FLASHDOWN_TOUR="ja 390x844"` walks each route only once, in that language and at those sizes.
"""

import os
import re
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

import pytest
from playwright.async_api import expect

from tests.browser.axe import NEEDS_AXE, Audit
from tests.browser.crowds import CATALOGUES, LONGEST
from tests.browser.layout import SIZES, TVS, check
from tests.browser.memory_store import MemoryStore
from tests.browser.player import COUNT_FETCHES, LAPTOP, PHONE
from tests.browser.tour.double_taps import second_actions, unguarded
from tests.browser.tour.keyboard import unreached
from tests.table.harness import CODE, record_of

SMALLEST = [(320, 568), (568, 320)]

_UNSEEN = "[\u2066-\u2069]?"  # The marks that keep a name's own direction within a sentence.
_NO_FULL_SCREEN = "Element.prototype.requestFullscreen = async () => {};"
# Noto is narrow. A device may have only one of these.
_WIDE_FONT = """addEventListener("DOMContentLoaded", () => {
  document.documentElement.style.fontFamily = "DejaVu Sans, Verdana";
});"""
_MAY_SCROLL = """() => {
  scrollTo(0, 0);
  return !document.querySelector(".table, .unit") || !!document.querySelector("dialog[open]");
}"""


@dataclass(frozen=True)
class Manner:
    """How a route is walked."""

    language: str
    sizes: list  # Where the layout is checked.
    large_sizes: list  # Where it is checked again, with text at 200%.
    tv_sizes: tuple = (TVS[0],)
    device: tuple = PHONE  # Where the steps are taken, and the other audits made.
    thorough: bool = False  # Whether axe and Tab are also tried at 200%.
    audited: bool = True  # If not, only the layout is checked.
    script: str = ""  # It runs before each page.


BRIEF = Manner(LONGEST, SMALLEST[::-1], SMALLEST[:1])  # In this order, it is resized once less.
_LARGE_SIZES = [(320, 568), (844, 390), (820, 1180), LAPTOP]
_FULLER = {
    "every size": Manner(LONGEST, [*SIZES, (820, 1180)], _LARGE_SIZES, tuple(TVS), thorough=True),
    "english": Manner("en", SIZES, [], tuple(TVS), audited=False),  # "mouse" audits its words.
    "mouse": Manner("en", [LAPTOP], [], device=LAPTOP),
}
_IN_A_WIDE_FONT = Manner("de", SMALLEST[:1], [], device=SMALLEST[0], audited=False, script=_WIDE_FONT)
_ON_EVERY_ROUTE = {"ar", "ru"}  # One is read from the right, and the other has the widest words.


def _in_language(language, sizes=SMALLEST[:1]):
    return Manner(language, sizes, [], device=sizes[0])


def _asked_for():
    language, *sizes = os.environ["FLASHDOWN_TOUR"].split()
    if language not in CATALOGUES:
        raise pytest.UsageError(f"FLASHDOWN_TOUR must start with one of {', '.join(sorted(CATALOGUES))}")
    return _in_language(language, [tuple(map(int, size.split("x"))) for size in sizes] or SMALLEST[:1])


def route(*, twice=False, every_language=False, wide_font=False, devices=()):
    """Makes tests of `async def steps(tour)`: a brief one, and fuller ones for --everywhere.

    `twice` if any of its stops is. `every_language` also walks it in each, on the smallest phone.
    `wide_font` walks it there in German and a wide font, for the tightest screens.
    `devices` are sizes at which to walk it from the start, for what is placed once and stays on a resize.
    A route through rarer states is marked `everywhere` as a whole, to keep the plain check short.
    """
    fuller = dict(_FULLER)
    for language in (CATALOGUES.keys() if every_language else _ON_EVERY_ROUTE) - {"en", LONGEST}:
        fuller[language] = _in_language(language)
    for size in devices[1:]:
        fuller[f"{size[0]}x{size[1]}"] = Manner(LONGEST, [size], [], device=size)
    if wide_font:
        fuller["wide font"] = _IN_A_WIDE_FONT
    if twice:
        fuller["double taps"] = None
    manners = [pytest.param(replace(BRIEF, device=devices[0]) if devices else BRIEF, id="brief")]
    manners += [pytest.param(fuller[name], id=name, marks=pytest.mark.everywhere) for name in sorted(fuller)]
    if os.environ.get("FLASHDOWN_TOUR"):
        manners = [pytest.param(_asked_for(), id="as asked")]

    def make_test(steps):
        @NEEDS_AXE
        @pytest.mark.asyncio(loop_scope="session")
        @pytest.mark.parametrize("manner", manners)
        async def test(server, new_player, monkeypatch, manner):
            if manner:
                tour = Tour(server, new_player, monkeypatch, manner, steps.__name__.removeprefix("test_"))
                await steps(tour)
                assert tour.has_twice == twice, "a route is `twice` if, and only if, one of its stops is"
            else:
                tour = DoubleTapTour(server, new_player, monkeypatch)
                await tour.search(steps)
            assert not tour.faults, "\n".join(tour.faults)

        return test

    return make_test


class Tour:
    """Gathers the faults, so that one run shows those of every stop."""

    def __init__(self, server, new_player, monkeypatch, manner, name="tour"):
        self.server, self.monkeypatch, self.manner = server, monkeypatch, manner
        self.faults = []
        self.has_twice = False
        self._new_player, self._name = new_player, name
        self._axe = Audit()
        self._tvs, self._sessions = [], {}
        self._stops = 0

    async def player(self, path="", size=None, script="", **options):
        """Opens a browser at that address. Its time passes only with the server's, so each state holds."""
        if "beside" not in options:
            options |= {"in_step": True, "locale": self.manner.language}
        player = await self._open(size or self.manner.device, script=self.manner.script + script, **options)
        await player.go(path)
        return player

    async def _open(self, size, **options):
        return await self._new_player(size, **options)

    async def tv(self, code=CODE):
        self._tvs.append(await self.player(f"{code}?screen", TVS[0]))
        return self._tvs[-1]

    async def deal(self, hands, people=1, script="", **position):
        """A paused round (see `record_of`), and a browser for each of its first people."""
        self.server.store.records[CODE] = record_of(hands, **position)
        players = []
        for name in list(hands)[:people]:
            seat = f"localStorage['flashdown.seat.{CODE}'] ??= '\"{name}\"';"
            players.append(await self.player(CODE, script=seat + script))
            await self.sees(players[-1], ".cover")
        return players

    async def resume(self, player):
        await self.tap(player, ".cover .primary")
        await self.server.pass_time(3000)

    async def sit_down(self, hands, people=1, **position):
        players = await self.deal(hands, people, **position)
        await self.resume(players[0])
        return players

    def words(self, thing):
        """A pattern for a key's words, or None for a selector."""
        key, value = (thing, ".+") if isinstance(thing, str) else thing
        entry = CATALOGUES[self.manner.language].get(key)
        if entry is None:
            return None
        value = f"{_UNSEEN}{value}{_UNSEEN}"
        forms = [entry] if isinstance(entry, str) else entry.values()
        patterns = [value.join(map(re.escape, re.split(r"\{\w+\}", form))) for form in forms]
        return re.sub(r"\\?\s", r"\\s", "|".join(patterns)).replace("/", r"\/").replace("'", ".")

    async def tap(self, player, *things):
        page = player.page
        for thing in things:
            if words := self.words(thing):
                name = re.compile(f"^({words})$")
                opener = page.locator("summary, label").get_by_text(name).filter(visible=True)
                await player.touch(page.get_by_role("button", name=name).or_(opener).first)
            else:
                await player.touch(page.locator(thing).first)

    async def sees(self, player, thing):
        words = self.words(thing)
        found = player.page.get_by_text(re.compile(words)) if words else player.page.locator(thing)
        await expect(found.filter(visible=True).first).to_be_visible()

    def field(self, player, label):
        return player.page.get_by_label(re.compile(self.words(label)))

    async def type(self, player, selector, text):
        await player.page.locator(selector).first.fill(text)
        await player.key("Enter")

    async def glance(self, player, shown, sizes=None):
        """Checks only the layout, for a state that differs from a stop only in where things lie."""
        async with self._at(player, shown) as state:
            await self._check(player, state, sizes or self.manner.sizes)

    async def stop(self, player, shown, large=(), twice=False):
        """Makes every audit, once the page shows that thing.

        `large` has further sizes for text at 200%.
        `twice` asks for the whole search for double taps, which walks here again for each button.
        """
        self.has_twice |= twice
        async with self._at(player, shown) as state:
            if self.manner.audited:
                await self._audit(player, state)
                self.faults += [f"{state}: {each} hears a second tap" for each in await unguarded(player)]
            await self._check(player, state, self.manner.sizes)
            if self.manner.large_sizes:
                await self._size_text(player, 2)
                await self._check(player, f"{state}-200", [*large, *self.manner.large_sizes])
                if self.manner.thorough:
                    await self._audit(player, f"{state}-200")
                await self._size_text(player, 1)

    @asynccontextmanager
    async def _at(self, player, shown):
        """Gives the state a name, and the page its size back afterwards."""
        await self.sees(player, shown)
        size = player.page.viewport_size
        self._stops += 1
        yield f"{self._name}-{self._stops}-{self.manner.language}"
        await player.page.set_viewport_size(size)

    async def _check(self, player, state, sizes):
        scrolls = await player.page.evaluate(_MAY_SCROLL)
        if player in self._tvs:
            sizes, scrolls = self.manner.tv_sizes, False
        self.faults += await check(player, state, sizes, scrolls)

    async def _audit(self, player, state):
        self.faults += [f"{state}: {each}" for each in await self._axe.faults(player)]
        self.faults += [f"{state}: Tab never reaches {each}" for each in await unreached(player)]

    async def _size_text(self, player, times):
        """As the browser's own setting does."""
        if player not in self._sessions:
            self._sessions[player] = await player.page.context.new_cdp_session(player.page)
            await self._sessions[player].send("Page.enable")
        sizes = {"standard": 16 * times, "fixed": 13 * times}
        await self._sessions[player].send("Page.setFontSizes", {"fontSizes": sizes})


class _ArrivedError(Exception):
    """Ends a walk at the stop that was asked for."""


class DoubleTapTour(Tour):
    """Taps each button twice. That leads elsewhere, so it walks the route again, in the same browsers."""

    def __init__(self, server, new_player, monkeypatch):
        super().__init__(server, new_player, monkeypatch, Manner("en", [], []))
        self._browsers, self._spare = [], []
        self._passed, self._goal = [], None

    async def search(self, steps):
        await steps(self)
        for goal, (_, shown) in enumerate(list(self._passed), 1):
            found = await second_actions(partial(self._walk, steps, goal))
            self.faults += [f"{shown}: {each} has a second action" for each in found]

    async def _walk(self, steps, goal):
        for player in self._browsers:
            await player.go("healthz")
            await player.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        await self.server.stop()
        self.server.store = MemoryStore()
        await self.server.start()
        self._spare, self._passed, self._goal = list(self._browsers), [], goal
        with suppress(_ArrivedError):
            await steps(self)
        return self._passed[-1][0]

    async def _open(self, size, script="", **options):
        if self._spare:
            return self._spare.pop(0)
        script = COUNT_FETCHES + _NO_FULL_SCREEN + script
        self._browsers.append(await super()._open(size, script=script, touch=True, **options))
        return self._browsers[-1]

    async def glance(self, player, shown, sizes=None):
        await self.sees(player, shown)

    async def stop(self, player, shown, large=(), twice=False):
        await self.sees(player, shown)
        if twice:
            self._passed.append((player, shown))
            if len(self._passed) == self._goal:
                raise _ArrivedError
