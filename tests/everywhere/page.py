"""A page under Selenium, with as much of Playwright's shape as the shared layout and autoplay code uses."""

import asyncio
import time
from contextlib import nullcontext, suppress

from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

PATIENCE = 60  # Seconds. It only turns a hang into a failure.
_SHOWN = """(selector) => [...document.querySelectorAll(selector)]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))"""

# Where a tap lands on the element, once it has stood still for a frame. Cards overlap, so some spots miss.
_SPOT = f"""async (selector) => {{
  const [element] = ({_SHOWN})(selector);
  if (!element || element.disabled) return null;
  const spot = () => {{
    const {{ x, y, width, height }} = element.getBoundingClientRect();
    return [[width / 2, height / 2], [12, 22], [width / 2, height / 4], [width / 2, height * 0.75]]
      .map(([right, down]) => [Math.round(x + right), Math.round(y + down)])
      .find((at) => element.contains(document.elementFromPoint(...at)));
  }};
  if (!spot()) element.scrollIntoView({{ block: "center" }});
  const before = spot();
  await new Promise(requestAnimationFrame);
  const moving = element.getAnimations().some((each) => each instanceof CSSTransition);
  return !moving && String(spot()) === String(before) ? before : null;
}}"""


class Page:
    """Selenium blocks, and the server shares the test's loop, so each call goes to a thread."""

    def __init__(self, engine):
        self._engine, self._driver = engine, engine.driver

    async def goto(self, url):
        await asyncio.to_thread(self._driver.get, url)

    async def reload(self):
        await asyncio.to_thread(self._driver.refresh)

    async def evaluate(self, code, *arguments):
        """`code` is an expression, which is called if it is a function."""
        script = f"const it = ({code}); return typeof it === 'function' ? it(...arguments) : it"
        return await asyncio.to_thread(self._driver.execute_script, script, *arguments)

    async def until(self, function, *arguments, failure, may_fail=False):
        """Returns the function's first true result."""
        deadline = time.monotonic() + PATIENCE
        while True:
            with suppress(Exception) if may_fail else nullcontext():
                if result := await self.evaluate(function, *arguments):
                    return result
            if time.monotonic() > deadline:
                shown = await self.evaluate(
                    "() => `${innerWidth}x${innerHeight}: ${document.body.innerText}`"
                )
                raise AssertionError(f"{failure}. The page shows, at {shown}")
            await asyncio.sleep(0.03)

    def locator(self, selector):
        return Locator(self, selector)

    async def set_viewport_size(self, size):
        width, height = size["width"], size["height"]
        await asyncio.to_thread(self._engine.resize, width, height)
        fits = "(width, height) => innerWidth === width && innerHeight === height"
        await self.until(fits, width, height, failure=f"it never became {width}x{height}")

    async def tap_at(self, x, y):
        kind = self._engine.pointer
        actions = ActionBuilder(self._driver, mouse=PointerInput(kind, kind), duration=0)
        actions.pointer_action.move_to_location(x, y).pointer_down().pointer_up()
        await asyncio.to_thread(actions.perform)

    async def type(self, text):
        await asyncio.to_thread(lambda: self._driver.switch_to.active_element.send_keys(text))


class Locator:
    """The elements that match a selector and are shown."""

    def __init__(self, page, selector):
        self._page, self._selector = page, selector

    @property
    def first(self):
        """A tap goes to the first in any case."""
        return self

    async def count(self):
        return await self._page.evaluate(f"(selector) => ({_SHOWN})(selector).length", self._selector)

    async def wait_for(self, text=""):
        script = f"(selector, text) => ({_SHOWN})(selector).some((each) => each.textContent.includes(text))"
        await self._page.until(
            script, self._selector, text, failure=f"no {self._selector} came with {text!r}"
        )

    async def wait_until_gone(self):
        script = f"(selector) => !({_SHOWN})(selector).length"
        await self._page.until(script, self._selector, failure=f"{self._selector} stayed")

    async def spot(self):
        return await self._page.until(_SPOT, self._selector, failure=f"{self._selector} cannot be tapped")
