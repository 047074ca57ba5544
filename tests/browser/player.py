"""A person at a browser, who finds things by their accessible names."""

import re

from playwright.async_api import expect

PHONE = (390, 844)
LAPTOP = (1280, 800)

# A test taps faster than anyone could read. This tells the page that the next tap is no double tap.
_TAP_ON_NOTHING = "document.documentElement.dispatchEvent(new PointerEvent('pointerdown', {clientX: -99}))"
_BEFORE_A_TOUCH = f"""async (element) => {{
  {_TAP_ON_NOTHING};
  const held = element.matches(".held");
  if (held) await Promise.allSettled(element.getAnimations().map((each) => each.finished));
  return [held, element.ariaDisabled === "true"];
}}"""

# Home keeps these one tap further, so a test that asks for one there is taken to it.
_BEYOND_HOME = re.compile(
    r"Play (Classic|Attack)|Learn \w+|Pass and play|Use this screen as the TV|Your record|Open a file"
    r"|Choose bots and rules"
)
_GAME_AGAINST_BOTS = re.compile(r"Play (Flash|Showdown|Classic|Attack)")

# Having Playwright report each of a page's requests would take a quarter of a test's time.
COUNT_FETCHES = """window.fetching = 0;
const { fetch: plainFetch } = window;
window.fetch = (...request) => (fetching++, plainFetch(...request).finally(() => fetching--));
"""


class Player:
    def __init__(self, page, server, touch):
        self.page, self.server, self._touch = page, server, touch
        self.errors = []
        page.on("console", self._note_error)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def _note_error(self, message):
        """Our pages name their icon. A browser guesses at one only for plain text, such as `/healthz`."""
        if message.type == "error" and not message.location["url"].endswith("/favicon.ico"):
            self.errors.append(message.text)

    def button(self, name):
        """By its exact name, though a card's may go on to say that it is a bluff or jumps in."""
        exact = re.escape(name).replace("/", r"\/")
        return self.page.get_by_role("button", name=re.compile(f"^{exact}(: Bluff|: Jump in)?$"))

    @property
    def hand(self):
        return self.page.get_by_role("group", name="Your hand").get_by_role("button")

    @property
    def status(self):
        return self.page.locator(".status")

    async def cards(self, only=""):
        found = self.page.locator(f".held{only}")
        return await found.evaluate_all("cards => cards.map(card => card.ariaLabel)")

    async def sees(self, text):
        await expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    async def tap(self, *names):
        """It finds what is under home's "More", and declines the lesson that a first game offers."""
        for name in names:
            target = self.button(name).first
            if _BEYOND_HOME.fullmatch(name):
                await expect(target.or_(self.page.locator(".home .more")).first).to_be_visible()
                if not await target.count():
                    await self.open_more()
            await self.touch(target)
            if _GAME_AGAINST_BOTS.fullmatch(name):
                await self.decline_lesson()

    async def open_more(self):
        await self.touch(self.page.locator(".home .more"))

    async def decline_lesson(self):
        if await (just_play := self.page.locator("dialog[open] .just-play")).count():
            await self.touch(just_play)

    async def touch(self, target):
        """Cards overlap, so they are tapped where they show. One that cannot be played still takes a tap."""
        held, force = await target.filter(visible=True).evaluate(_BEFORE_A_TOUCH)
        how = {"position": {"x": 12, "y": 22}} if held else {}
        await (target.tap if self._touch else target.click)(force=force, **how)
        await self.server.settle()

    async def rest_finger(self):
        await self.page.evaluate(_TAP_ON_NOTHING)

    async def until_idle(self):
        """Returns once all that the page has asked for has come and been drawn. It needs `COUNT_FETCHES`."""
        quiet = 0
        while quiet < 3:
            await expect(self.page.locator(".page:not(.connecting), .table, .unit").first).to_be_attached()
            await self.server.settle()
            # A part that waits for something other than a fetch says that it is busy.
            busy = await self.page.evaluate("fetching || !!document.querySelector('[aria-busy=true]')")
            quiet = 0 if busy else quiet + 1

    async def choose(self, label):
        await self.touch(self.page.get_by_role("radio", name=label).first)

    async def key(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)
            await self.server.settle()

    async def look_away(self, away=True):
        """A headless page is never hidden, so it is only told that it is."""
        script = """hidden => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }"""
        await self.page.evaluate(script, away)
        await self.server.settle()

    async def enlarge_text(self):
        """To 200%, as the browser's own setting does."""
        self._devtools = await self.page.context.new_cdp_session(self.page)
        await self._devtools.send("Page.enable")
        await self._devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})

    async def open_settings(self):
        await self.touch(self.page.locator(".game-summary"))

    async def resize(self, size):
        await self.page.set_viewport_size({"width": size[0], "height": size[1]})

    async def go(self, path=""):
        await self.page.goto(self.server.url + path)

    async def reload(self):
        await self.page.reload()
        await expect(self.page.locator(".table, .lobby, .sheet")).to_be_visible()
        await self.server.settle()

    async def host(self, name):
        """Makes a table, and returns its code."""
        await self.go()
        await self.tap("Play with friends")
        await self._give_name(name, "Make a table")
        return await self.page.locator(".code").inner_text()

    async def join(self, code, name):
        await self.go(code)
        await self._give_name(name, "Join")

    async def _give_name(self, name, action):
        await self.page.get_by_label("Your name").fill(name)
        await self.tap(action)
        await expect(self.page.locator(".table, .lobby, .sheet")).to_be_visible()
        await self.server.settle()
