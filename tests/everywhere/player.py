"""A person at Firefox or WebKit, who finds things by selector, in any language."""

from tests.browser.player import _TAP_ON_NOTHING
from tests.table.harness import CODE, record_of

# WebKit's driver can run nothing before the page does. An earlier error shows as a screen that never comes.
_NOTE_ERRORS = """() => {
  const errors = (window.errorsSeen = []);
  addEventListener("error", (event) => errors.push(`${event.message} in ${event.filename}:${event.lineno}`));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(`${reason} at ${reason?.stack}`));
  addEventListener("securitypolicyviolation", (event) => errors.push(`${event.violatedDirective} refused`));
  console.error = (...words) => errors.push(words.join(" "));
}"""


class Player:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.errors = []

    async def go(self, path=""):
        await self._load(lambda: self.page.goto(self.server.url + path))

    async def reload(self):
        await self._load(self.page.reload)

    async def leave(self):
        await self._load(lambda: self.page.goto("about:blank"))

    async def until_reloaded(self, has_happened):
        """For a page that reloads by itself, which may cut off any question that it is being asked."""
        await self.page.until(has_happened, failure="it never reloaded", may_fail=True)
        await self.page.evaluate(_NOTE_ERRORS)

    async def _load(self, load):
        self.errors += await self.page.evaluate("() => window.errorsSeen ?? []")
        await load()
        await self.page.evaluate(_NOTE_ERRORS)

    async def start_afresh(self, path="", **stored):
        """Opens the page with nothing stored but this."""
        await self.go()
        await self.sees(".home")
        script = """(values) => {
          localStorage.clear();
          for (const key in values) localStorage[`flashdown.${key}`] = JSON.stringify(values[key]);
        }"""
        await self.page.evaluate(script, stored)
        await self.go(path)

    async def host(self, name):
        await self.tap(".home .friends")
        await self.fill("#name", name)
        await self.tap("form .primary")
        await self.sees(".lobby", name)

    async def open_unit(self, edition, language="en"):
        await self.start_afresh(language=language)
        await self.tap(".home .real-cards")
        await self.page.locator(".home").wait_until_gone()  # It has such a button too.
        await self.tap(f".game-button[data-edition={edition}]")
        await self.sees(".unit")

    async def sit_down(self, hands, language="en", **position):
        """Starts a round at a set position (see `record_of`), as the first of `hands`."""
        self.server.store.records[CODE] = record_of(hands, **position)
        await self.start_afresh(CODE, language=language, **{f"seat.{CODE}": next(iter(hands))})
        await self.sees(".cover")
        await self.resume()

    async def resume(self):
        """A table pauses if it sees its only person go, which a quick reload may not let it."""
        await self.sees(".table")
        await self.server.settle()
        if await self.page.locator(".cover").count():
            await self.tap(".cover .primary")
            await self.server.pass_time(3000)
        await self.page.locator(".cover, .count").wait_until_gone()

    async def sees(self, selector, text=""):
        await self.page.locator(selector).wait_for(text)

    async def cards(self):
        await self.sees(".held")
        return await self.page.evaluate(
            "() => [...document.querySelectorAll('.hand .held')].map((card) => card.dataset.card)"
        )

    async def tap(self, *selectors):
        for selector in selectors:
            await self.touch(self.page.locator(selector))

    async def touch(self, target):
        spot = await target.spot()
        # A browser may send a tap's events after its driver has answered.
        await self.page.evaluate(f"""() => {{
          {_TAP_ON_NOTHING};
          window.lifted = new Promise((done) => {{
            addEventListener("pointerup", () => setTimeout(done), {{ capture: true, once: true }});
          }});
        }}""")
        await self.page.tap_at(*spot)
        await self.page.evaluate("() => window.lifted")
        await self.server.settle()

    async def fill(self, selector, text):
        await self.tap(selector)
        await self.page.evaluate("() => document.activeElement.select()")
        await self.page.type(text)
