"""Each thing that the big button says, and the buttons that come and go beside it."""

import re

from playwright.async_api import expect

from tests.browser.autoplay import until_cue
from tests.browser.player import PHONE
from tests.browser.tour.tour import SMALLEST, route

SIZES = [*SMALLEST, PHONE]


async def shows(tour, player, *keys):
    """Exactly these buttons show under the hand, each with its name in plain sight."""
    shown = player.page.locator(".control:visible")
    await expect(shown).to_have_count(len(keys))
    for button, key in zip(await shown.all(), keys, strict=True):
        words = re.compile(f"^({tour.words(key)})$")
        await expect(button).to_have_accessible_name(words)
        await expect(button.locator(".control-face:visible")).to_have_text(
            [] if key == "control.rest" else [words]
        )
    await tour.glance(player, ".controls", SIZES)


@route()
async def test_a_turn_and_a_slap(tour):
    hands = {"Ann": "r-slap r-slap g2 g3 b4 y7 y8", "Bob": "g1 y2 b3"}
    ann, bob = await tour.sit_down(hands, 2, draw="r9 b9 b8", turn_seconds=20)
    tour.server.dice.picks.extend([0, 0])
    places = [await ann.page.locator(each).bounding_box() for each in (".big-button", ".control-uno")]
    await shows(tour, bob, "control.rest", "control.uno")
    await shows(tour, ann, "control.draw", "control.uno")
    await tour.tap(ann, "control.draw")
    await shows(tour, ann, "control.pass", "control.uno")
    await tour.tap(ann, "control.pass", "[data-card=r-slap]", "control.no_race", "[data-card=r-slap]")
    await shows(tour, ann, "control.no_race", "control.slap", "control.uno")
    await tour.stop(ann, ".control-no_race")
    await tour.tap(ann, "control.slap")
    await shows(tour, ann, "control.wait", "control.uno")
    await tour.server.pass_time(450)
    await tour.tap(bob, "control.wait")
    await tour.glance(bob, ".control-locked", SIZES)
    await until_cue(tour.server, ann)
    await shows(tour, ann, "race.go_slap", "control.uno")
    assert places == [await ann.page.locator(each).bounding_box() for each in (".big-button", ".control-uno")]


@route()
async def test_a_duel(tour):
    hands = {"Ann": "r5x2 r2 r3", "Bob": "g1 y2 b3", "Cy": "b1 b2"}
    ann, _, cy = await tour.sit_down(hands, 3, edition="showdown")
    await tour.tap(ann, "[data-card=r5x2]")
    await shows(tour, ann, "control.timer", "control.uno")
    await tour.tap(ann, "control.timer")
    await until_cue(tour.server, ann)
    await shows(tour, ann, "race.go_duel", "control.uno")
    await shows(tour, cy, "control.rest", "control.uno")


@route()
async def test_an_open_hand_and_a_duel_on_a_passed_screen(tour):
    hands = {"Wolfgang-Maria 1": "r5x2 r2 r3 g4 b6", "Bob": "r6 r7 r8"}
    (screen,) = await tour.sit_down(hands, edition="showdown", mode="passed", idle_seconds=0)
    await tour.tap(screen, ".hand-cover button")
    await tour.stop(screen, "passing.whose")
    await tour.tap(screen, "[data-card=r5x2]")
    await tour.glance(screen, ".duel-unit")
