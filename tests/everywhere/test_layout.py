"""The layout's promises in Firefox and WebKit: on phones, at a crowded table, in the longest language."""

import time

from selenium.webdriver import Keys

from tests.browser.autoplay import until_cue
from tests.browser.crowds import LONGEST, MIXED, OTHERS, RED, SCORES
from tests.browser.layout import PHONES, layout_faults
from tests.everywhere.page import PATIENCE


async def fits_phones(player, state, once_shown, scrolls=False):
    await player.sees(once_shown)
    for width, height in PHONES:
        await player.page.set_viewport_size({"width": width, "height": height})
        await player.page.evaluate("() => scrollTo(0, 0)")  # A tap may have scrolled the corners away.
        # A window takes some frames to settle at its new size, and nothing says when it has.
        deadline = time.monotonic() + PATIENCE
        while faults := await layout_faults(player, scrolls):
            assert time.monotonic() < deadline, "\n".join([f"{state} at {width}x{height}:", *faults])


async def crowded(player, hand, **options):
    await player.sit_down({"Ann": hand, **OTHERS}, LONGEST, scores=SCORES, **options)


async def test_flash(server, player):
    await crowded(player, f"{RED} r-slap r-slap" + " wild wild-draw4" * 3, targeted=True)
    assert len(await player.cards()) == 30
    await fits_phones(player, "flash", ".held")
    await player.tap("[data-card=wild-draw4]")
    await fits_phones(player, "colour", ".answer")
    await player.tap(".answer")
    await fits_phones(player, "victim", ".answer")
    await player.page.type(Keys.ESCAPE)
    await player.tap("[data-card=r-slap]", ".control-slap")
    await until_cue(server, player)
    await fits_phones(player, "slap", "[data-race=cued]")


async def test_showdown(server, player):
    await crowded(player, f"{MIXED} y9x3 b7x2" + " wild wild-showdown" * 3, edition="showdown", max_stake=10)
    await fits_phones(player, "showdown", ".held")
    await player.tap("[data-card=wild-showdown]", ".answer", ".answer")
    await fits_phones(player, "stake", ".answer")
    await player.tap(".answer:last-child")
    await server.skip_ahead()
    await fits_phones(player, "duel", "[data-race]")
    await server.pass_time(9000)
    await player.page.locator(".result").wait_until_gone()
    await player.tap(".pause-button")
    await fits_phones(player, "paused", ".cover")


async def test_the_pages_around_a_round(player):
    await player.start_afresh(language=LONGEST)
    await fits_phones(player, "home", ".home", scrolls=True)
    await player.tap(".home .more")
    await fits_phones(player, "more", ".more-ways", scrolls=True)
    await player.start_afresh(language=LONGEST)
    await player.host("Wolfgang-Maria 1")
    await player.tap(
        ".roster-tools .button",
        ".help-choice label:has([value=child])",
        ".game-summary",
        ".settings summary",
        ".how-to-play summary",
    )
    await fits_phones(player, "lobby", ".lobby .qr", scrolls=True)
    await crowded(player, "r1")
    await player.tap(".held")
    await fits_phones(player, "ending", ".podium-steps", scrolls=True)
    await player.tap(".sheet-details")
    await fits_phones(player, "sheet", ".score-rows", scrolls=True)


async def test_the_units_and_their_score_pad(server, player):
    await player.open_unit("flash", LONGEST)
    await player.tap(*(f"[data-number='{number}'] .player-button" for number in range(1, 6)))
    await fits_phones(player, "unit-joining", ".unit")
    await player.tap(".play-button")
    await server.pass_time(14_500)
    await fits_phones(player, "unit-blinking", "[data-state=blinking]")
    await player.tap(".play-button")
    await fits_phones(player, "unit-paused", ".paused-offers")
    await player.tap(".paused-offers .primary", ".tally .segments label", ".keypad button")
    await player.tap(".tally .action-bar .primary")
    await fits_phones(player, "tally", ".tally .problem", scrolls=True)
    await player.open_unit("showdown", LONGEST)
    await fits_phones(player, "duel-unit", ".duel-unit")
