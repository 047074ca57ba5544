"""A second tap never does a second thing."""

from random import Random

import pytest
from playwright.async_api import expect

from flashdown.server.wire import Pong
from flashdown.table.people.names import new_code
from flashdown.table.protocol.messages import Act
from tests.browser.autoplay import until_sheet
from tests.browser.browsers import IN_STEP
from tests.browser.fingers import double_tap, land, spot_on
from tests.browser.kept import keep, owners_link
from tests.browser.player import COUNT_FETCHES
from tests.table.harness import record_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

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


async def second_action(player, target):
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


class Visits:
    """Ways to each screen, from nothing."""

    def __init__(self, player, other):
        self.player, self.other, self.server = player, other, player.server
        self._random = Random(2)  # The server's codes come from 1.

    async def home(self, *taps):
        await self.player.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        await self.player.go()
        await self.player.tap(*taps)

    async def table(self, hands, *taps, who="Ann", path="", **options):
        self.code = code = new_code(self._random)
        self.server.store.records[code] = record_of(hands, **options)
        await self.player.page.evaluate(
            f"localStorage.clear(), localStorage['flashdown.seat.{code}'] = '\"{who}\"'"
        )
        await self.player.go(code + path)
        await self.player.tap(*taps)

    async def your_games(self):
        await self.table(ALONE, "Home", "Tidy up")

    async def lobby(self, *taps):
        await self.table(MIXED, "Menu", "Change game or players", "Change game or players", *taps)

    async def sheet(self, *taps, **options):
        await self.table(options.pop("hands", MIXED), "Resume", edition="classic", **options)
        await self.server.pass_time(3000)
        await self.player.tap("red 1")
        await until_sheet(self.server, self.player)
        await self.player.tap(*taps)

    async def kept(self, *taps):
        await self.lobby()
        await keep(self.player, "Fridays")
        await self.player.tap(*taps)

    async def owner(self):
        self.server.store.records.clear()
        await self.kept()
        await self.home()
        await self.player.go(await owners_link(self.server))
        await self.player.touch(self.player.page.get_by_text("You run this Flashdown"))

    async def asked(self):
        await self.table(MIXED)
        await self.other.go(self.code)
        await self.other.tap("I am Bob")

    async def pad(self, *taps):
        await self.home("Use real cards", "Showdown unit", "Scores", "Add a player", "Score a round")
        await self.player.choose("Player 1")
        for number in (2, 3):
            await self.player.page.get_by_label(f"Points left for Player {number}").fill("20")
        await self.player.tap(*taps)

    async def flash_unit(self, *taps):
        await self.home("Use real cards", "Flash unit", "Player Button 1", "Player Button 2", *taps)


ALONE = {"Ann": "r1", "easy": "g1 g2"}
MIXED = {"Ann": "r1", "Bob": "g3 g4", "easy": "g1 g2", "hard": "b1 b2"}
SCREENS = {
    "home": lambda to: to.your_games(),
    "hosting": lambda to: to.home("Play with friends"),
    "joining": lambda to: to.table(MIXED, who="nobody"),
    "claiming": lambda to: to.table(MIXED, "I am Bob", who="nobody"),
    "locked out": lambda to: to.table(MIXED, who="nobody", mode="passed"),
    "lobby": lambda to: to.lobby(),
    "kept lobby": lambda to: to.kept(),
    "deleted": lambda to: to.kept("Delete table", "Delete table"),
    "owner's home": lambda to: to.owner(),
    "record": lambda to: to.home("Your record"),
    "watching again": lambda to: to.sheet("Watch again", hands=ALONE),
    "paused": lambda to: to.table(ALONE),
    "asked": lambda to: to.asked(),
    "menu": lambda to: to.table(MIXED, "Menu"),
    "between rounds": lambda to: to.sheet(),
    "final sheet": lambda to: to.sheet(hands=ALONE, target=0),
    "shared screen": lambda to: to.table(MIXED, "Menu", path="?screen"),
    "pass and play": lambda to: to.home("Pass and play", "Add a bot", "Add a bot"),
    "real cards": lambda to: to.home("Use real cards"),
    "flash unit": lambda to: to.flash_unit(),
    "launcher": lambda to: to.home("Use real cards", "Attack launcher"),
    "paused unit": lambda to: to.flash_unit("Play/Pause", "Play/Pause"),
    "unit's guide": lambda to: to.flash_unit("How to play"),
    "entering a round": lambda to: to.pad(),
    "score pad": lambda to: to.pad("Save"),
}
NO_FULL_SCREEN = "Element.prototype.requestFullscreen = async () => {}"


@pytest.mark.parametrize("screen", SCREENS)
async def test_no_button_outside_play_has_a_second_action(new_player, screen):
    player = await new_player(script=COUNT_FETCHES + NO_FULL_SCREEN, **IN_STEP)
    visits = Visits(player, await new_player() if screen == "asked" else None)
    await player.go()

    async def arrive():
        await SCREENS[screen](visits)
        await player.until_idle()
        return await player.page.evaluate(_CONTROLS)

    names = present = await arrive()
    faults = []
    for name in names:
        if present != names:
            await arrive()
        if await second_action(player, player.page.locator(f'[data-tested="{name}"]')):
            faults.append(name)
        present = await player.page.evaluate(_CONTROLS)
    assert names
    assert faults == []


async def test_that_search_can_fail(new_player):
    player = await new_player(script=COUNT_FETCHES, **IN_STEP)
    await player.go()
    await player.button("Mute").evaluate("each => { each.dataset.taps = 'repeat' }")
    assert await second_action(player, player.button("Mute"))


@pytest.mark.parametrize(("between", "left"), [(450, 2), (550, 1)])
async def test_the_cross_that_slides_under_the_finger_works_after_half_a_second(new_player, between, left):
    ann = await new_player((390, 1600), **IN_STEP)
    await ann.host("Ann")
    await ann.tap(*["Add a bot"] * 3)
    await double_tap(ann, ann.button("Remove Pip"), between)
    await expect(ann.page.locator(".roster .robot")).to_have_count(left)


@pytest.mark.parametrize("place", [0, 2])
async def test_a_card_that_slides_under_the_finger_is_not_played(sit_down, place):
    (ann,) = await sit_down(
        {"Ann": "r-skip r-skip r-skip", "easy": "g1 g2"}, player=IN_STEP, edition="classic"
    )
    await double_tap(ann, ann.hand.nth(place))
    await expect(ann.hand).to_have_count(2)


async def test_an_answer_that_appears_under_the_finger_is_not_given(sit_down):
    hands = {"Ann": "wild-showdown r1 r2", "easy": "g1 g2", "hard": "b1 b2"}
    (ann,) = await sit_down(hands, player=IN_STEP, edition="showdown")
    await ann.tap("Wild Showdown")
    await double_tap(ann, ann.button("red"))
    await ann.sees("Against whom?")
    spot = await spot_on(ann.button("easy"), across=0.37)
    for _ in range(2):  # Someone who taps on and on does get through.
        await ann.server.pass_time(300)
        await land(ann, *spot)
    await ann.sees("For how many cards?")


async def test_play_is_not_slowed(server, sit_down):
    (ann,) = await sit_down({"Ann": "r1 r2 r3", "easy": "g1 g2"}, player=IN_STEP | {"size": (320, 568)})
    card, press = await ann.hand.nth(1).bounding_box(), await ann.button("Player Button").bounding_box()
    assert press["y"] + 3 - (card["y"] + card["height"] - 3) < 40
    await ann.rest_finger()
    await land(ann, 160, card["y"] + card["height"] - 3)
    for _ in range(2):
        await land(ann, 160, press["y"] + 3)
    assert [each.action for each in server.heard(Act)] == ["play r2", "press", "press"]
