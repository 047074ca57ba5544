"""Layout, axe and the keyboard on the screens for coming back, at the usual size of text and at 200%."""

import pytest
from playwright.async_api import expect

from tests.browser.autoplay import race, until_cue, until_sheet
from tests.browser.axe import NEEDS_AXE, Audit
from tests.browser.browsers import IN_STEP
from tests.browser.common.test_layout import LONGEST, OTHERS, TVS, check, tap
from tests.browser.kept import keep, owners_link
from tests.browser.results.test_alone import RECORD, load
from tests.browser.table.test_easy_view import EASY
from tests.table.harness import CODE

pytestmark = [pytest.mark.asyncio(loop_scope="session"), NEEDS_AXE]
at_both_sizes = pytest.mark.parametrize("large", [False, True], ids=["100%", "200%"])

SIZES = [(320, 568), (844, 390), (820, 1180), (1280, 800)]
# Tab goes once through each group of radio buttons, and through everything else that can be worked.
_MARK_CONTROLS = """() => {
  const root = document.querySelector("dialog[open]") ?? document;
  const all = [...root.querySelectorAll("button, a, summary, input:not([type=radio]:not(:checked)), select")];
  const works = (each) => each.checkVisibility() && !each.matches(":disabled, [inert]");
  window.unreached = new Set(all.filter(works));
  addEventListener("focusin", ({ target }) => unreached.delete(target));
  unreached.delete(document.activeElement);
  return all.length;
}"""


class Checks:
    def __init__(self, large):
        self._name, self._audit, self._faults = "200" if large else "100", Audit(), []

    async def __call__(self, player, shown, sizes=SIZES, scrolls=True):
        await expect(player.page.locator(shown).first).to_be_visible()
        await player.page.evaluate("scrollTo(0, 0)")
        name = "".join(filter(str.isalpha, shown))
        self._faults += await check(player, f"{name}-{self._name}", sizes, scrolls)
        await self._audit(player, "")
        for _ in range(await player.page.evaluate(_MARK_CONTROLS) + 5):
            if not await player.page.evaluate("unreached.size"):
                break
            await player.page.keyboard.press("Tab")
        missed = await player.page.evaluate("[...unreached].map((each) => each.outerHTML.slice(0, 80))")
        self._faults += [f"{name}: Tab never reaches {each}" for each in missed]

    def passes(self):
        assert not self._faults + self._audit.violations, "\n".join(self._faults + self._audit.violations)


@at_both_sizes
async def test_home_the_record_and_the_lobby(new_player, large):
    ann, checks = await new_player(locale=LONGEST), Checks(large)
    if large:
        await ann.enlarge_text()
    await ann.go()
    await checks(ann, ".home")
    await tap(ann, ".coming-back .games .button")
    await tap(ann, ".look-button")
    await load(ann, RECORD)
    await checks(ann, ".weeks")
    await ann.page.go_back()
    await tap(ann, ".button.light")
    await tap(ann, ".look-button")
    await checks(ann, ".name-form .look-chooser")
    await ann.page.locator("#name").fill("Wolfgang-Maria 1")
    await ann.page.locator("#name").press("Enter")
    for _ in range(9):
        await tap(ann, ".roster-tools .button")
    await checks(ann, ".gathering")
    for opener in (".look-button", ".game-summary", ".season > details:last-child summary"):
        await tap(ann, opener)
    await checks(ann, ".lobby-settings")
    checks.passes()


@at_both_sizes
async def test_the_ways_back_to_a_kept_table(server, new_player, large):
    ann, other, checks = await new_player(), await new_player(locale=LONGEST), Checks(large)
    code = await ann.host("Ann")
    await keep(ann, "W" * 30)
    await ann.go("healthz")
    if large:
        await other.enlarge_text()
    await other.go(code)
    await checks(other, ".name-form .note")
    await other.go(await owners_link(server))
    for opener in (".owner-corner summary", ".kept-tables .small"):
        await tap(other, opener)
    await checks(other, ".kept-tables .qr")
    for step in (
        ".kept-tables .button",
        ".season > details summary",
        ".season .stack > .menu-actions:last-child > :last-child",
    ):
        await tap(other, step)
    await tap(other, ".confirm .primary")
    await checks(other, ".name-form .primary")
    checks.passes()


@at_both_sizes
async def test_a_season_and_watching_again(server, sit_down, new_player, large):
    hands = {"Ann": "r1", **OTHERS}
    (ann,) = await sit_down(hands, 1, IN_STEP | {"locale": LONGEST}, edition="classic", target=0)
    tv, checks = await new_player(TVS[0], locale=LONGEST), Checks(large)
    await tap(ann, ".held")
    await until_sheet(server, ann)
    await tap(ann, ".season > details:last-child summary")
    await ann.page.locator(".season input").fill("W" * 16)
    await ann.page.locator(".season input").press("Enter")
    for player in (ann, tv) if large else ():
        await player.enlarge_text()
    await tv.go(f"{CODE}?screen")
    await tap(ann, ".offer .primary")
    await tap(ann, ".season summary")
    await expect(ann.page.locator(".host-link .qr")).to_be_visible()
    await checks(ann, ".sheet .season")
    await checks(tv, "[data-tv].sheet .season", TVS, scrolls=False)
    await tap(ann, ".sheet-links .button")
    await checks(ann, ".open-table")
    await ann.key("Escape")
    await tap(ann, ".sheet-links .quiet")
    await checks(ann, ".lobby .season")
    await checks(tv, ".tv-lobby .season", TVS, scrolls=False)
    checks.passes()


@at_both_sizes
@pytest.mark.parametrize("edition", ["flash", "attack"])
async def test_the_easy_view(sit_down, large, edition):
    hands = {"Ann": "r1 r2 g3 g4 b5 y6 wild", "Wolfgang-Maria 1": "g1", "easy": "b1 b2", "hard": "y1 y2"}
    (ann,) = await sit_down(hands, 1, IN_STEP | {"locale": LONGEST, "script": EASY}, edition=edition)
    checks = Checks(large)
    if large:
        await ann.enlarge_text()
        await ann.reload()
        if await ann.page.locator(".cover").is_visible():
            await tap(ann, ".cover .primary")
        await ann.server.pass_time(3000)
    await checks(ann, f"[data-easy][data-edition={edition}]", [*SIZES, (568, 320)], scrolls=False)
    checks.passes()


async def test_the_tvs_duel(server, sit_down, new_player):
    hands = {"Wolfgang-Maria 1": "r5x2 r1 r2", "Wolfgang-Maria 2": "g1 g2"}
    ann, bob = await sit_down(hands, player=IN_STEP, edition="showdown")
    tv, checks = await new_player(TVS[0], locale=LONGEST, in_step=True), Checks(large=True)
    await tv.enlarge_text()
    await tv.go(f"{CODE}?screen")
    await expect(tv.page.locator(".table")).to_be_visible()
    await tap(ann, "[data-card=r5x2]")
    await until_cue(server, ann)
    await checks(tv, ".duel-show", TVS, scrolls=False)
    await race(server, (ann, 300), (bob, 500))
    await checks(tv, "[data-result]", TVS, scrolls=False)
    checks.passes()
