"""Playing without a pointer, without sight, without colour and without motion."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.autoplay import FRAME, finish_round, race, until_cue, until_sheet
from tests.browser.browsers import IN_STEP
from tests.browser.player import LAPTOP
from tests.browser.tiers import everywhere

pytestmark = pytest.mark.asyncio(loop_scope="session")

COLORS = ("red", "yellow", "green", "blue")


async def tab_to(player, name):
    target = player.button(name)
    await expect(target).to_be_visible()
    for _ in range(20):
        await player.key("Tab")
        if await target.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"Tab does not reach {name}")


async def press_its_key(player, target):
    """Uses the shortcut that the control shows."""
    key = await target.get_attribute("aria-keyshortcuts")
    assert key, f"{await target.get_attribute('aria-label')} has no key"
    await player.key(key if key == "Space" else key.lower())


@pytest.mark.parametrize("game", ["Flash", *everywhere("Showdown")])
async def test_a_round_is_played_by_keyboard_alone(server, new_player, game):
    ann = await new_player(LAPTOP, **IN_STEP)
    await ann.go()
    await tab_to(ann, f"Play {game}")
    await ann.key("Enter")
    await tab_to(ann, "Just play")
    await ann.key("Enter")
    await ann.sees("Get ready…")
    keys = set()

    async def by_key(player, target):
        keys.add(await target.get_attribute("aria-keyshortcuts"))
        await press_its_key(player, target)

    await finish_round(server, [ann], by_key)
    assert keys >= {"1", "Space"}
    await expect(ann.page.get_by_role("heading", level=1)).to_be_focused()
    await press_its_key(ann, ann.button("Rematch"))
    await ann.sees("Get ready…")


async def test_arrows_and_enter_play_a_card_and_choose_its_colour(sit_down):
    ann, bob = await sit_down({"Ann": "r1 g2 wild", "Bob": "g1 g2"}, player={"size": LAPTOP})
    await ann.key("ArrowRight")
    await expect(ann.button("red 1")).to_be_focused()
    await ann.key("ArrowRight", "Enter", "Escape", "Enter", "ArrowLeft", "Enter")
    await bob.sees("Ann played Wild and chose blue.")


async def test_live_regions_tell_the_turn_the_top_card_and_results(server, sit_down):
    hands = {"Ann": "r7x1 r1", "Bob": "g7 g2 g3"}
    ann, bob = await sit_down(hands, draw="b1 b2", edition="showdown", player=IN_STEP)

    async def hears(player, words, role="status"):
        await expect(player.page.get_by_role(role).filter(has_text=words)).to_have_count(1)

    await hears(ann, re.compile(r"Your turn.*Top card: red 5\. Colour in force: red\."))
    await hears(bob, "Ann's turn")
    await ann.tap("UNO!", "red 7 (duel for 1)", "Start the race")
    await hears(bob, "Ann played red 7 (duel for 1)")
    await until_cue(server, bob)
    await hears(bob, "Go!", role="alert")
    await race(server, (ann, 200), (bob, 400))
    await hears(ann, "Good try! Bob draws")
    await server.pass_time(1500)
    await hears(bob, re.compile(r"Your turn.*Top card: red 7"))
    await bob.tap("Draw")
    await ann.tap("red 1")
    await hears(bob, "Ann is out of cards!")
    await until_sheet(server, bob)
    await expect(bob.page.get_by_role("heading", name="Ann takes round 1")).to_be_focused()


async def test_each_colour_has_its_own_shape_on_its_cards_and_when_in_force(sit_down):
    faces = ("0", "7x2", "-skip", "-reverse", "-draw2")
    coloured = " ".join(color[0] + face for color in COLORS for face in faces)
    hands = {"Ann": f"wild wild {coloured}", "Bob": "wild wild g1 g2"}
    players = await sit_down(hands, edition="showdown")

    async def shapes(player, selector):
        outlines = "found => found.map(each => each.getAttribute('d'))"
        return set(await player.page.locator(f"{selector} .shape:visible").evaluate_all(outlines))

    seen = set()
    for turn, color in enumerate(COLORS):
        player = players[turn % 2]
        await player.tap("Wild")
        offered = await shapes(player, f".answer[aria-label={color}]")
        await player.tap(color)
        (shape,) = await shapes(player, ".in-force")
        assert offered == {shape}
        for face in faces:
            assert await shapes(players[0], f".held[data-card='{color[0]}{face}']") == {shape}
        seen.add(shape)
    assert len(seen) == len(COLORS)


# Notes each animation as it starts, since most are over before a test could look.
_WATCH_ANIMATIONS = """
window.animations = [];
function note(animation) {
  const { effect } = animation;
  const { target } = effect;
  const frames = effect.getKeyframes();
  const places = ["transform", "translate", "rotate", "scale"];
  animations.push({
    name: animation.animationName ?? target.getAttribute("class").trim(),
    moves: places.some((place) => frames.some((frame) => frame[place] && frame[place] !== "none")),
    takesTaps: [target, ...target.querySelectorAll("*")].some(
      (each) => getComputedStyle(each).pointerEvents !== "none",
    ),
  });
}
const { animate } = Element.prototype;
Element.prototype.animate = function (...how) {
  const animation = animate.apply(this, how);
  note(animation);
  return animation;
};
addEventListener("animationstart", ({ target }) => target.getAnimations().forEach(note));
"""


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
async def test_things_fly_only_for_those_who_want_motion_and_take_no_taps(server, sit_down, motion):
    player = IN_STEP | {"script": _WATCH_ANIMATIONS, "reduced_motion": motion}
    ann, bob = await sit_down({"Ann": "r-draw2 r1", "Bob": "g1 g2"}, player=player, target=0)
    server.dice.picks.extend([1, 0])
    await ann.tap("UNO!", "red Draw Two", "Done")
    await server.pass_time(FRAME)
    await bob.tap("Done")
    await ann.tap("red 1")
    await until_sheet(server, ann)
    await ann.sees("You win!")
    noted = await ann.page.evaluate("animations")
    moving = {each["name"] for each in noted if each["moves"]} - {"time-bar"}  # That one is the clock.
    if motion == "reduce":
        assert moving == set()
        assert "ghost shout called" in {each["name"] for each in noted}
    else:
        assert moving >= {"ghost", "ghost confetti", "card", "comet"}
    assert [each for each in noted if each["name"].startswith("ghost") and each["takesTaps"]] == []


async def test_no_animation_repeats_faster_than_three_times_a_second(new_player):
    ann = await new_player()
    await ann.go()
    script = """() => {
      const within = (parent) => [...(parent.cssRules ?? [])].flatMap((rule) => [rule, ...within(rule)]);
      return [...document.styleSheets].flatMap(within).flatMap(({ style, selectorText }) => {
        if (!style?.animation && !style?.animationName) return [];
        const probe = document.body.appendChild(document.createElement("i"));
        probe.style.cssText = style.cssText;
        const { animationDuration, animationIterationCount } = getComputedStyle(probe);
        const counts = animationIterationCount.split(", ");
        return animationDuration.split(", ").flatMap((seconds, place) =>
          counts[place % counts.length] === "1" ? [] : [[selectorText, parseFloat(seconds)]],
        );
      });
    }"""
    await ann.page.emulate_media(reduced_motion="no-preference")
    repeating = await ann.page.evaluate(script)
    assert repeating
    assert [(where, seconds) for where, seconds in repeating if seconds < 1 / 3] == []
