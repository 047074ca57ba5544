"""Sound, vibration and the tab's title, as the page asks the browser for them."""

from itertools import pairwise

import pytest
from playwright.async_api import expect

from tests.browser.autoplay import race, until_cue, until_sheet
from tests.browser.browsers import IN_STEP
from tests.browser.player import LAPTOP
from tests.client.node import call

pytestmark = pytest.mark.asyncio(loop_scope="session")

CUES = ("turn", "tick", "buzzer", "slap", "green", "false_start", "uno", "win")
_SPY = """
window.notes = [];
window.vibrations = [];
let pitch;
const { setValueAtTime } = AudioParam.prototype;
AudioParam.prototype.setValueAtTime = function (value, at) {
  pitch = value || pitch;
  return setValueAtTime.call(this, value, at);
};
const { stop } = AudioScheduledSourceNode.prototype;
AudioScheduledSourceNode.prototype.stop = function (at) {
  notes.push([`${this.type ?? "noise"} ${pitch}`, performance.now()]);
  stop.call(this, at);
};
window.AudioContext = class extends AudioContext {
  constructor(options) {
    window.audio = super(options);
  }
};
navigator.vibrate = (pattern) => vibrations.push(pattern) > 0;
"""
SPIED_ON = IN_STEP | {"script": _SPY}


class Ear:
    """Knows each cue by its notes."""

    def __init__(self, player):
        self.page = player.page
        self.tunes = call("tunes.js", "tunes", *CUES)

    async def open(self):
        await self.page.keyboard.press("x")  # Browsers keep quiet until a first gesture.
        await self.page.evaluate("audio.resume()")
        await self.take()
        await self.felt()
        return self

    async def take(self):
        return await self.page.evaluate("notes.splice(0)")

    async def heard(self):
        """The cues since the last call."""
        notes = [note for note, _ in await self.take()]
        return {
            name
            for name, tune in self.tunes.items()
            if any(notes[start : start + len(tune)] == tune for start in range(len(notes)))
        }

    async def felt(self):
        return len(await self.page.evaluate("vibrations.splice(0)"))


async def test_the_cues_of_flash(server, sit_down):
    ann, bob = await sit_down({"Ann": "r-slap r1", "Bob": "g1 g2"}, player=SPIED_ON)
    anns, bobs = await Ear(ann).open(), await Ear(bob).open()
    assert all(anns.tunes.values())
    assert len({tuple(tune) for tune in anns.tunes.values()}) == len(CUES)
    await expect(ann.page).to_have_title("▶ Your turn · Flashdown")
    await expect(bob.page).to_have_title("Flashdown")

    await ann.tap("UNO!")
    assert await bobs.heard() == {"uno"}
    await ann.tap("red SLAP", "Start the race")
    assert await bobs.heard() == set()
    await until_cue(server, bob)
    assert (await bobs.heard(), await bobs.felt()) == ({"slap"}, 1)
    await race(server, (ann, 200), (bob, 400))
    await server.pass_time(1500)
    server.dice.picks.extend([1, 0])
    await bob.tap("Done")
    assert "turn" in await bobs.heard()
    await expect(ann.page).to_have_title("Flashdown")

    await anns.take()
    await anns.felt()
    await server.pass_time(5900)
    gaps = [later - earlier for (_, earlier), (_, later) in pairwise(await bobs.take())]
    assert gaps == sorted(gaps, reverse=True)
    assert gaps[0] > 4 * gaps[-1]
    assert (await anns.heard(), await anns.felt()) == (set(), 0)
    await bobs.felt()
    await server.pass_time(600)
    assert ("buzzer" in await bobs.heard(), await bobs.felt()) == (True, 1)
    assert (await anns.heard(), await anns.felt()) == ({"buzzer", "turn"}, 1)

    await ann.tap("red 1")
    await until_sheet(server, ann, bob)
    assert "win" in await anns.heard()
    assert "win" not in await bobs.heard()
    await expect(ann.page).to_have_title("Flashdown")


async def test_the_cues_of_a_duel_and_a_mute_that_is_remembered(server, sit_down):
    hands = {"Ann": "r5x1 r7x1 r1 r2", "Bob": "r6x1 r3 g1 g2"}
    ann, bob = await sit_down(hands, edition="showdown", player=SPIED_ON)
    anns, bobs = await Ear(ann).open(), await Ear(bob).open()
    await ann.tap("red 5 (duel for 1)", "Start the race")
    await server.pass_time(500)
    await bob.tap("Wait")
    assert (await anns.heard(), await anns.felt()) == ({"false_start"}, 0)
    assert (await bobs.heard(), await bobs.felt()) == ({"false_start"}, 1)
    await server.pass_time(2000)

    await bob.tap("Menu")
    for switch in ("Sound", "Vibration"):
        await bob.touch(bob.page.get_by_role("switch", name=switch))
    await bob.resize(LAPTOP)  # Which has room for a Mute button.
    await bob.reload()
    await expect(bob.button("Mute")).to_have_attribute("aria-pressed", "true")
    await bob.tap("red 6 (duel for 1)", "Start the race")
    await anns.take()
    await until_cue(server, ann)
    assert (await anns.heard(), await anns.felt()) == ({"green"}, 1)
    assert (await bobs.take(), await bobs.felt()) == ([], 0)
    await bob.tap("Mute", "Go!")
    assert await bobs.take()
