"""The easy view, and larger text."""

from itertools import combinations

import pytest
from playwright.async_api import expect

from tests.browser.autoplay import until_cue
from tests.browser.browsers import IN_STEP
from tests.browser.layout import layout_faults

pytestmark = pytest.mark.asyncio(loop_scope="session")

EASY = "localStorage['flashdown.easy'] = true"
SPEAKS = """window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
const voices = [{ lang: "en-GB", localService: false }, { lang: "en-US", localService: true }];
const speak = ({ text, voice }) => text && said.push(voice?.localService ? text : "sent away");
Object.defineProperty(window, "speechSynthesis", { value: { speak, cancel() {}, getVoices: () => voices } });
"""
HAND = "r1 r2 r-slap g3 g4 b5 y6"


async def width_of(player, selector):
    return await player.page.locator(selector).last.evaluate("(each) => each.getBoundingClientRect().width")


async def test_it_is_each_players_own_with_a_huge_top_card_and_no_overlap(sit_down):
    ann, bob = await sit_down({"Ann": HAND, "Bob": "g1 g2"})
    await ann.tap("Menu")
    await ann.touch(ann.page.get_by_role("switch", name="Easy view"))
    await ann.tap("Close")
    await expect(ann.page.locator(".control-draw .control-picture")).to_be_visible()
    await expect(bob.page.locator(".control-draw .control-picture")).to_be_hidden()
    assert await width_of(ann, ".discards .card") > 1.4 * await width_of(bob, ".discards .card")
    boxes = [await each.bounding_box() for each in await ann.hand.all()]
    assert min(each["width"] for each in boxes) >= 80
    for a, b in combinations(boxes, 2):
        assert abs(a["x"] - b["x"]) >= a["width"] or abs(a["y"] - b["y"]) >= a["height"]


async def test_a_hand_too_big_to_show_scrolls_to_a_card_that_can_be_played(sit_down):
    hands = {"Ann": "y1 y2 y3 y4 y6 y7 y8 y9 g1 g2 g3 g4 g6 g7 g8 g9 b1 b2 b3 b4 b6 b7 wild", "Bob": "g1"}
    (ann,) = await sit_down(hands, 1, {"size": (320, 568), "script": EASY}, edition="classic")
    await expect(ann.button("Wild")).to_be_in_viewport(ratio=0.9)


async def test_the_smallest_phone_shows_seven_large_cards_and_a_larger_top_card(sit_down):
    hands = {"Ann": HAND, "easy": "g1 g2", "hard": "b1 b2"}
    (ann,) = await sit_down(hands, player={"size": (320, 568), "script": EASY})
    assert await layout_faults(ann) == []
    for card in await ann.hand.all():
        await expect(card).to_be_in_viewport(ratio=0.99)
    assert await width_of(ann, ".held") >= 68
    assert await width_of(ann, ".discards .card") >= 95
    await expect(ann.page.locator(".more-cards:visible")).to_have_count(0)


async def test_arrows_lead_to_cards_out_of_sight_and_are_gold_for_one_that_can_be_played(sit_down):
    hands = {"Ann": "r1 y1 y2 y3 y4 y6 y7 g1 g2 g3 g4 b1", "Bob": "g1"}
    (ann,) = await sit_down(hands, 1, {"size": (320, 568), "script": EASY}, edition="classic")
    up, down = await ann.page.locator(".more-cards").all()
    await expect(up).to_be_hidden()
    await expect(down).not_to_have_attribute("data-due", "")
    assert await width_of(ann, ".held") >= 68
    await ann.touch(down)
    await expect(ann.button("blue 1")).to_be_in_viewport(ratio=0.9)
    await expect(down).to_be_hidden()
    await expect(up).to_have_attribute("data-due", "")
    await ann.touch(up)
    await expect(ann.button("red 1")).to_be_in_viewport(ratio=0.9)


async def test_the_devices_own_voice_says_the_turn_and_the_card_but_nothing_in_a_race(server, sit_down):
    player = IN_STEP | {"script": f"{EASY}; {SPEAKS}"}
    ann, bob = await sit_down({"Ann": "r1 r2 r3", "Bob": "r-slap g1 g2"}, player=player)
    server.dice.picks.append(1)
    await ann.tap("red 1", "Done")
    await bob.tap("red SLAP", "Start the race")
    await until_cue(server, ann)
    assert await ann.page.evaluate("said") == [
        "Your turn",
        "You played red 1.",
        "Bob's turn",
        "Bob played red SLAP.",
    ]


async def test_challenge_and_accept_have_pictures_and_are_read_out(sit_down):
    hands = {"Ann": "wild-draw4 r2 r3", "Bob": "g1 g2"}
    ann, bob = await sit_down(hands, player={"script": f"{EASY}; {SPEAKS}"}, edition="classic")
    await ann.tap("Wild Draw Four")
    assert await ann.page.evaluate("said.at(-1)") == "Choose a colour"
    await ann.tap("blue")
    await expect(bob.page.locator(".answer .control-picture:visible")).to_have_count(2)
    assert (await bob.page.evaluate("said.at(-1)")).endswith(
        "Challenge: Right, and Ann draws 4. Wrong, and you draw 6. Accept: You draw 4."
    )


SAMANTHA = {"voiceURI": "Samantha", "lang": "en-US", "localService": True}
_VOICES_COME = """(list) => {
  window.heard = [];
  speechSynthesis.getVoices = () => list;
  speechSynthesis.speak = ({ voice }) => heard.push(voice?.voiceURI ?? "any");
  speechSynthesis.onvoiceschanged?.();
}"""


async def test_a_voice_speaks_once_it_is_listed_and_no_other_stands_in(server, sit_down):
    player = IN_STEP | {"script": f"{EASY}; {SPEAKS}; voices.length = 0"}
    (ann,) = await sit_down({"Ann": "r1 r2 r3", "Bob": "g1 g2"}, 1, player)
    assert await ann.page.evaluate("said") == []
    await ann.page.evaluate(_VOICES_COME, [SAMANTHA])
    assert await ann.page.evaluate("heard") == ["Samantha"]
    server.dice.picks.append(0)
    await ann.page.evaluate(_VOICES_COME, [SAMANTHA | {"localService": False}])
    await ann.tap("red 1", "Done")
    assert await ann.page.evaluate("heard") == []


@pytest.mark.parametrize("script", [None, EASY], ids=["usual", "easy"])
async def test_larger_text_makes_no_card_smaller(sit_down, script):
    (ann,) = await sit_down({"Ann": HAND, "easy": "g1 g2", "hard": "b1 b2"}, player={"script": script})

    async def sizes():
        found = []
        for size in ((320, 568), (390, 844), (844, 390), (1280, 800)):
            await ann.resize(size)
            await ann.page.evaluate(
                "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
            )
            found += [await width_of(ann, each) for each in (".discards .card", ".held")]
        return found

    usual, prompt = await sizes(), await width_of(ann, ".wanted")
    await ann.enlarge_text()
    await ann.reload()
    await ann.tap("Resume")
    await ann.server.pass_time(3000)
    assert [
        (small, large) for small, large in zip(usual, await sizes(), strict=True) if large < small - 1
    ] == []
    assert await width_of(ann, ".wanted") > prompt
