"""The screen stays on at a table."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

ADVICE = "If your screen dims during a game"
_GRANT_LOCKS = """
window.locks = [];
WakeLock.prototype.request = async (type) => {
  locks.push({ type, released: false, release() { this.released = true; } });
  return locks.at(-1);
};
"""


async def test_one_wake_lock_is_held_at_a_table_and_taken_again_when_it_lapses(new_player):
    ann = await new_player(script=_GRANT_LOCKS)
    await ann.host("Ann")
    await ann.tap("Add a bot")
    released = "locks.map((lock) => lock.released)"
    assert await ann.page.evaluate(released) == [False]
    await expect(ann.page.get_by_text(ADVICE)).to_be_hidden()
    await ann.page.evaluate("locks[0].release()")  # As a browser does for a hidden page.
    await ann.look_away()
    await ann.look_away(False)
    assert await ann.page.evaluate(released) == [True, False]
    await ann.tap("Leave", "Leave")
    await ann.sees("Play Flash")
    assert await ann.page.evaluate(released) == [True, True]


async def test_without_wake_lock_a_video_plays_and_the_lobby_gives_advice(new_player):
    ann = await new_player(script="delete Navigator.prototype.wakeLock")
    await ann.host("Ann")
    await ann.sees(ADVICE)
    await ann.tap("Add a bot")
    await ann.page.wait_for_function("() => document.querySelector('video').currentTime > 0")
    await expect(ann.page.locator("video")).to_have_js_property("paused", False)
    await ann.tap("Leave", "Leave")
    await expect(ann.page.locator("video")).to_have_count(0)


@pytest.mark.parametrize("has_audio_session", [True, False])
async def test_the_video_is_unmuted_only_where_it_can_leave_music_alone(new_player, has_audio_session):
    iphone = (
        "delete Navigator.prototype.wakeLock; Object.defineProperty(navigator, 'vendor', {value: 'Apple'});"
    )
    ann = await new_player(script=iphone + "navigator.audioSession = { type: 'auto' }" * has_audio_session)
    await ann.host("Ann")
    await ann.tap("Add a bot")
    await expect(ann.page.locator("video")).to_have_js_property("muted", not has_audio_session)
    assert await ann.page.evaluate("navigator.audioSession?.type") == (
        "ambient" if has_audio_session else None
    )
