"""What the exported app has to do in every engine. A player here finds things by selector."""

from flashdown.table import timing
from tests.browser.autoplay import finish_round
from tests.everywhere.player import Player
from tests.export.clock import Clock
from tests.export.sites import site_on_our_clock

SHORT_ROUNDS = {"hand_size": 3, "target": 500}
_VERSION = "() => document.querySelector('script').src"
_IS_WAITING = "async () => Boolean((await navigator.serviceWorker.ready).waiting)"


async def arrive(page, host):
    """At home, once the whole site is kept."""
    player = Player(page, Clock(host))
    await player.go()
    await _until_ready(player)
    return player


async def _until_ready(player):
    await player.sees(".ready-offline", "Ready offline")
    player.server.page = player.page


async def finish_flash_offline(player, host):
    await host.stop()
    # As the button does. Firefox's driver would force it, which goes round a service worker.
    await player.page.evaluate("() => { window.stale = true; setTimeout(() => location.reload()) }")
    await player.until_reloaded("() => !window.stale")
    await _until_ready(player)
    await player.tap(".game-button[data-edition=flash]", ".just-play")
    await player.sees(".table")
    await finish_round(player.server, [player])
    await player.sees(".sheet")


async def _open_unit(player):
    await player.tap(".home .real-cards")
    await player.page.locator(".home").wait_until_gone()
    await player.tap(".game-button[data-edition=showdown]")
    await player.sees(".unit")
    await player.tap(".unit-tools .light")


async def score_on_a_unit(player):
    await _open_unit(player)
    await player.tap("dialog[open] .action-bar .button:nth-child(2)", ".tally .segments label")
    await player.fill(".hands-left li input", "20+5")
    await player.tap(".tally .action-bar .primary")
    await player.sees(".total", "25")


async def find_the_scores(player):
    await _open_unit(player)
    await player.sees(".total", "25")


async def update_in_a_match(player, host):
    await player.tap(".home .more", ".game-button[data-edition=classic]")
    if await player.page.locator(".just-play").count():
        await player.tap(".just-play")
    await player.sees(".table")
    await finish_round(player.server, [player])
    version = await player.page.evaluate(_VERSION)
    await player.tap(".action-bar [aria-keyshortcuts=N]")
    await player.sees(".table")
    await player.server.pass_time(timing.COUNT_IN)
    before = await _position(player)

    host.files, host.asked = site_on_our_clock(server="https://cards.example/", **SHORT_ROUNDS), []
    await player.page.evaluate("() => dispatchEvent(new Event('online'))")
    await player.page.until(_IS_WAITING, failure="the update never came")
    assert not [path for path in host.asked if path.startswith("engine-")]
    assert (await player.page.evaluate(_VERSION), await _position(player)) == (version, before)

    await host.stop()  # It has come whole.
    player.server.page = None
    await player.page.evaluate("() => history.back()")
    await player.until_reloaded(f"() => ({_VERSION})() !== {version!r}")
    await _until_ready(player)
    await player.tap(".your-games .button")
    await player.sees(".cover", "Paused")
    await player.resume()
    assert await _position(player) == before
    await finish_round(player.server, [player])


async def _position(player):
    seats = "() => [...document.querySelectorAll('.seat')].map((each) => each.textContent)"
    return await player.cards(), await player.page.evaluate(seats)
