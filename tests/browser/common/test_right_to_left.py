"""Right to left the text turns, but play goes round the same way.

Only the page's direction is changed, so that the words are as wide and each place can be compared exactly.
"""

import json

import pytest

from tests.browser.autoplay import until_sheet
from tests.browser.browsers import IN_STEP
from tests.browser.player import LAPTOP, PHONE
from tests.browser.results.test_watch_again import open_file
from tests.browser.units import open_unit
from tests.records.helpers import EVENTFUL

pytestmark = pytest.mark.asyncio(loop_scope="session")

_THAT_MOVE = """(selectors) => {
  const found = (selector) => [...document.querySelectorAll(selector)];
  const place = (thing) => Math.round(thing.getBoundingClientRect().x);
  const places = (dir) => {
    document.documentElement.dir = dir;
    return selectors.map((selector) => found(selector).map(place).join());
  };
  const [turned, plain] = [places("rtl"), places("ltr")];
  return selectors.filter((selector, at) => !found(selector).length || turned[at] !== plain[at]);
}"""
_AS_SEEN = """(element) => {
  document.documentElement.dir = "rtl";
  const text = element.firstChild;
  const place = (at) => {
    const range = new Range();
    range.setStart(text, at);
    range.setEnd(text, at + 1);
    return range.getBoundingClientRect().x;
  };
  return [...[...text.data].keys()].sort((a, b) => place(a) - place(b)).map((at) => text.data[at]).join("");
}"""
TABLE = [".seat", ".deck", ".discards .card", ".held", ".control", ".in-force"]
FOUR = {"Ann": "r1 r-draw2 b3", "Bob": "g1 g2", "Cy": "y1 y2", "Dee": "b1 b2"}


async def only_moves(player, turns, stays):
    await player.page.locator(stays[0]).first.wait_for()
    assert await player.page.evaluate(_THAT_MOVE, [*stays, turns]) == [turns]


@pytest.mark.parametrize(
    ("rules", "own"),
    [
        ({"edition": "flash"}, [".lamp"]),
        ({"edition": "showdown", "partners": True}, [".paddle", ".arrows *", ".partner-hand .card"]),
    ],
    ids=["flash", "showdown"],
)
async def test_the_table_stays_while_its_tools_turn(sit_down, rules, own):
    (ann,) = await sit_down(FOUR, browsers=1, player=IN_STEP, **rules)
    for size in (PHONE, LAPTOP):
        await ann.resize(size)
        await only_moves(ann, ".menu-button", [*TABLE, *own])


@pytest.mark.parametrize(("name", "pads"), [("Flash", ".player-button"), ("Showdown", ".big-paddle")])
async def test_a_units_pads_stay_with_their_keys(new_player, name, pads):
    screen = await open_unit(new_player, f"{name} unit", size=LAPTOP)
    await only_moves(screen, ".unit-tools", [pads, f"{pads} kbd"])


async def test_a_replay_keeps_its_seats_and_its_time_line(new_player):
    ann = await new_player(LAPTOP)
    await ann.go()
    await open_file(ann, json.dumps(EVENTFUL).encode())
    stays = [".open-hand", ".open-cards .card", ".playback button", ".playback input"]
    await only_moves(ann, ".replay header button", stays)


async def test_a_gain_keeps_its_sign_in_front_and_a_name_its_own_direction(server, sit_down):
    hands = {"Ann!": "r1", "Bob": "g1 g2"}
    (ann,) = await sit_down(hands, browsers=1, player=IN_STEP, edition="classic", scores=(10, 0))
    await ann.touch(ann.hand.first)
    await until_sheet(server, ann)
    for selector, seen in ((".score-total small", "+3"), (".score-name b", "Ann!")):
        assert await ann.page.locator(selector).first.evaluate(_AS_SEEN) == seen
