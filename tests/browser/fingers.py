"""Real touches, several at once, each with the timestamp that the test gives it."""

import time

from playwright.async_api import expect


class Fingers:
    def __init__(self, player, session):
        self._player, self._session = player, session
        self._down = {}

    @classmethod
    async def of(cls, player):
        return cls(player, await player.page.context.new_cdp_session(player.page))

    async def land(self, name, at=None, finger=None):
        """`at` is a Unix time. A second finger on one button needs a name of its own."""
        button = self._player.button(name)
        await expect(button).to_be_visible()
        if not self._down:
            await self._player.rest_finger()
        box = await button.bounding_box()
        point = {"x": box["x"] + box["width"] / 2 + 20 * bool(finger), "y": box["y"] + box["height"] / 2}
        free = min(set(range(16)) - {each["id"] for each in self._down.values()})
        self._down[finger or name] = point | {"id": free}
        await self._send("touchStart", list(self._down.values()), at)

    async def lift(self, *names):
        """With no names, all of them."""
        await self._send("touchEnd", [self._down.pop(name) for name in names or list(self._down)])

    async def cancel(self):
        """As an iPhone does at the sixth finger."""
        self._down.clear()
        await self._send("touchCancel", [])

    async def _send(self, kind, points, at=None):
        event = {"type": kind, "touchPoints": points, "timestamp": at or time.time()}
        await self._session.send("Input.dispatchTouchEvent", event)
        await self._player.server.settle()


async def spot_on(target, across=0.75):
    await target.evaluate("each => each.scrollIntoView({ block: 'center' })")
    box = await target.bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] / 2


async def land(player, x, y):
    await player.page.touchscreen.tap(x, y)
    await player.server.settle()


async def double_tap(player, target, between=0, across=0.75):
    """The second lands once the first has had its effect. The page must be in step, so no time passes."""
    spot = await spot_on(target, across)
    await player.rest_finger()
    await land(player, *spot)
    await player.server.pass_time(between)
    await land(player, *spot)
