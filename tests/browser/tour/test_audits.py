"""Each audit finds a page that is broken in its way."""

import pytest

from tests.browser.axe import NEEDS_AXE
from tests.browser.tour.tour import BRIEF, DoubleTapTour, Tour

pytestmark = [pytest.mark.asyncio(loop_scope="session"), NEEDS_AXE]

BREAKAGES = {
    "button-name": "<button></button>",
    "at 320x568: the page scrolls sideways": "<p data-style='width: 330px'>Wide</p>",
    "-200 at 320x568: the page scrolls sideways": "<p data-style='width: 12rem'>Wide when large</p>",
    "has no 44 px target": "<button class=control data-style='all: unset; position: fixed; top: 0'>"
    "x</button>",
    'covers P "Under"': "<p data-style='position: fixed; top: 0'>Under</p>"
    "<p class=shout data-style='all: unset; position: fixed; inset: 0; z-index: 9'></p>",
    "Tab never reaches": "<button tabindex=-1>Skipped</button>",
    "Deaf 1 hears a second tap": "<button id=deaf>Deaf</button>",
}
# The page's policy refuses a style attribute, but not a style that a script sets.
_SPOIL = """(html) => {
  window.spoiled ??= document.querySelector("main").appendChild(document.createElement("div"));
  spoiled.innerHTML = html;
  for (const each of spoiled.children) each.style.cssText = each.dataset.style ?? "";
}"""
_KEEP_FROM_THE_GUARD = """addEventListener(
  "pointerdown", (event) => event.target.id === "deaf" && event.stopImmediatePropagation(), true);"""


async def test_a_stop_finds_each_kind_of_fault(server, new_player, monkeypatch):
    tour = Tour(server, new_player, monkeypatch, BRIEF)
    ann = await tour.player("ZZZZ", script=_KEEP_FROM_THE_GUARD)
    await tour.stop(ann, "farewell.no_table")
    assert tour.faults == []
    for fault, html in BREAKAGES.items():
        await ann.page.evaluate(_SPOIL, html)
        tour.faults.clear()
        await tour.stop(ann, "farewell.no_table")
        assert any(fault in each for each in tour.faults), fault


async def test_real_double_taps_find_the_one_button_that_acts_twice(server, new_player, monkeypatch):
    async def steps(tour):
        ann = await tour.player("ZZZZ")
        await tour.sees(ann, "farewell.no_table")
        await ann.page.evaluate("""() => {
          const button = Object.assign(document.createElement("button"), { textContent: "Count" });
          button.ontouchstart = () => { localStorage.count += "1" };
          document.querySelector(".page").append(button);
        }""")
        await tour.stop(ann, "button", twice=True)

    tour = DoubleTapTour(server, new_player, monkeypatch)
    await tour.search(steps)
    assert tour.faults == ["button: Count 1 has a second action"]
