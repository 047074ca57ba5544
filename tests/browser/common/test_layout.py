"""From the smallest phone to a TV, with ten players and a hand of thirty cards."""

import json
import os
from pathlib import Path

import pytest
from playwright.async_api import expect

import flashdown
from flashdown.rules.editions import EDITIONS
from tests.browser.autoplay import until_cue
from tests.browser.layout import layout_faults
from tests.table.harness import CODE

pytestmark = pytest.mark.asyncio(loop_scope="session")

PHONES = [(320, 568), (568, 320), (390, 844), (844, 390)]
SIZES = [*PHONES, (768, 1024), (1280, 800), (1920, 1080)]
TVS = [(1280, 720), (1920, 1080)]
CATALOGUES = {
    file.stem: json.loads(file.read_bytes())
    for file in (Path(flashdown.__file__).parent / "web/text").glob("*.json")
}
LONGEST = max(CATALOGUES, key=lambda language: len(json.dumps(CATALOGUES[language], ensure_ascii=False)))
in_both_languages = pytest.mark.parametrize("language", ["en", LONGEST])

RED = "r0 r1 r1 r2 r2 r3 r3 r4 r4 r5 r6 r6 r7 r7 r8 r8 r9 r9 r-skip r-skip r-draw2 r-draw2"
MIXED = "r1 r2 r-skip y0 y1 y2 y3 y4 y5 y6 y7 g1 g2 g3 g4 g5 g6 g7 b1 b2 b3 b4"
OTHERS = {f"Wolfgang-Maria {number}": "g1 g2 g3 g4 g6 g7 g8 g9 b1 b2 b3 b4" for number in range(1, 10)}


async def check(player, state, sizes=SIZES, scrolls=False):
    faults = []
    for width, height in sizes:
        await player.page.set_viewport_size({"width": width, "height": height})
        faults += [f"{state} at {width}x{height}: {fault}" for fault in await layout_faults(player, scrolls)]
        if folder := os.environ.get("FLASHDOWN_SCREENSHOTS"):
            await player.page.screenshot(path=f"{folder}/{state}-{width}x{height}.png")
    return faults


async def crowded(sit_down, language, hand, **options):
    manner = {"locale": language, "touch": True}
    scores = tuple(range(390, 490, 10))
    (ann,) = await sit_down({"Ann": hand, **OTHERS}, browsers=1, player=manner, scores=scores, **options)
    return ann


async def tap(player, selector):
    await player.touch(player.page.locator(selector).first)


@in_both_languages
@pytest.mark.parametrize("colored", [RED, MIXED], ids=["all playable", "some playable"])
async def test_flash(server, sit_down, language, colored):
    ann = await crowded(
        sit_down, language, f"{colored} r-slap r-slap" + " wild wild-draw4" * 3, targeted=True
    )
    await expect(ann.page.locator(".held")).to_have_count(30)
    faults = await check(ann, f"flash-{len(set(colored.split()))}")
    await tap(ann, "[data-card=wild-draw4]")
    faults += await check(ann, "colour")
    await tap(ann, ".answer")
    faults += await check(ann, "victim")
    await ann.key("Escape")
    await tap(ann, "[data-card=r-slap]")
    await tap(ann, ".control-slap")
    await until_cue(server, ann)
    faults += await check(ann, "slap")
    await ann.page.evaluate("window.setTimeout = () => 0")  # The result stays up while it is measured.
    await server.pass_time(3000)
    faults += await check(ann, "result")
    assert not faults, "\n".join(faults)


@in_both_languages
async def test_showdown(server, sit_down, language):
    hand = f"{MIXED} y9x3 b7x2" + " wild wild-showdown" * 3
    ann = await crowded(sit_down, language, hand, edition="showdown", max_stake=10)
    faults = await check(ann, "showdown")
    await tap(ann, "[data-card=wild-showdown]")
    await tap(ann, ".answer")
    await tap(ann, ".answer")
    faults += await check(ann, "stake")
    await tap(ann, ".answer:last-child")
    await server.skip_ahead()
    faults += await check(ann, "duel")
    await server.pass_time(9000)
    await ann.page.locator(".result").wait_for(state="hidden")
    await tap(ann, ".pause-button")
    faults += await check(ann, "paused")
    assert not faults, "\n".join(faults)


@in_both_languages
async def test_attack(server, sit_down, new_player, language):
    hand = "r1 r2 r-hit2 r-trade r-discard-all y1 y2 y3 y4 g1 g2 g3 g4 g5 g6 g7 b1 b2 b3 b4 wild-all-hit"
    ann = await crowded(sit_down, language, hand, edition="attack")
    faults = await check(ann, "attack")
    await tap(ann, "[data-card=r-trade]")
    faults += await check(ann, "trade")
    await ann.key("Escape")
    await tap(ann, "[data-card=r-hit2]")
    tv = await new_player(TVS[0], locale=language)
    await tv.go(f"{CODE}?screen")
    await expect(tv.page.locator(".launcher-who .avatar")).to_be_visible()
    faults += await check(ann, "owed") + await check(tv, "tv-attack", TVS)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", CATALOGUES)
async def test_every_game_fits_the_smallest_phone_at_home_and_in_the_lobby(new_player, language):
    host = await new_player(PHONES[0], locale=language)
    await host.go()
    await expect(host.page.locator(".game-button")).to_have_count(len(EDITIONS))
    faults = await check(host, "games", PHONES[:1], scrolls=True)
    await tap(host, ".button.light")
    await host.page.locator("#name").fill("Ann")
    await host.key("Enter")
    await host.open_settings()
    await tap(host, ".game-choice [value=attack]")
    faults += await check(host, "game-choice", PHONES[:1], scrolls=True)
    assert not faults, "\n".join(faults)


@in_both_languages
async def test_answering_a_wild_draw_four(sit_down, language):
    hands = {"Wolfgang-Maria 1": "wild-draw4 g1 g2", "Ann": f"{MIXED} r3 r4 r6 r7 r8 r9 b6 b7"}
    rival, ann = await sit_down(hands, player={"locale": language, "touch": True}, edition="showdown")
    await tap(rival, "[data-card=wild-draw4]")
    await tap(rival, ".answer")
    faults = await check(ann, "answer")
    assert not faults, "\n".join(faults)


@in_both_languages
async def test_the_pages_around_a_round(server, sit_down, new_player, language):
    host = await new_player(locale=language, touch=True)
    await host.go()
    await expect(host.page.locator(".home")).to_be_visible()
    faults = await check(host, "home", scrolls=True)
    await tap(host, ".games .button")
    await expect(host.page.locator(".table")).to_be_visible()
    await server.pass_time(3000)
    faults += await check(host, "lesson")

    await host.go()
    await tap(host, ".button.light")
    await host.page.locator("#name").fill("Wolfgang-Maria 1")
    await host.key("Enter")
    await host.open_settings()
    for opener in (".roster-tools .button", ".boost-button", ".settings summary", ".how-to-play summary"):
        await tap(host, opener)
    faults += await check(host, "lobby", scrolls=True)

    ann = await crowded(sit_down, language, "r1")
    tv = await new_player(TVS[0], locale=language)
    await tv.go(f"{CODE}?screen")
    await expect(tv.page.locator(".small-invite .qr")).to_be_visible()
    faults += await check(tv, "tv-table", TVS)
    await tap(ann, ".held")
    for player in (ann, tv):
        await expect(player.page.locator(".sheet")).to_be_visible()
    faults += await check(ann, "sheet", scrolls=True) + await check(tv, "tv-sheet", TVS)
    await tap(ann, ".sheet-links .quiet")
    await expect(tv.page.locator(".tv-lobby .qr")).to_be_visible()
    faults += await check(tv, "tv-lobby", TVS)
    assert not faults, "\n".join(faults)


@in_both_languages
async def test_the_units_and_their_score_pad(server, new_player, language):
    screen = await new_player(locale=language, touch=True)
    await screen.go()
    await tap(screen, ".sharing .button")
    await tap(screen, "summary")
    faults = await check(screen, "real-cards", scrolls=True)
    await tap(screen, ".game-button")
    for number in range(1, 6):
        await tap(screen, f"[data-number='{number}'] .player-button")
    faults += await check(screen, "unit-joining")
    await tap(screen, ".play-button")
    await server.pass_time(10_500)
    faults += await check(screen, "unit-blinking")
    await tap(screen, ".play-button")
    faults += await check(screen, "unit-paused")
    await tap(screen, ".paused-offers .primary")
    await tap(screen, ".tally input")
    await tap(screen, ".keypad button")
    await tap(screen, ".tally .action-bar .primary")
    faults += await check(screen, "tally", scrolls=True)

    await screen.go()
    await tap(screen, ".sharing .button")
    await expect(screen.page.locator(".home")).to_have_count(0)  # It has such a button too.
    await tap(screen, ".game-button[data-edition=showdown]")
    await expect(screen.page.locator(".duel-unit")).to_be_visible()
    faults += await check(screen, "duel-unit")

    await screen.go()
    await tap(screen, ".sharing .button")
    await expect(screen.page.locator(".home")).to_have_count(0)
    await tap(screen, ".game-button[data-edition=attack]")
    await expect(screen.page.locator(".launcher-unit")).to_be_visible()
    faults += await check(screen, "launcher")
    server.dice.shots.append(8)
    await tap(screen, ".fire-button")
    await server.skip_ahead()
    faults += await check(screen, "launcher-shot")
    assert not faults, "\n".join(faults)


@in_both_languages
async def test_a_screen_that_is_passed_round(sit_down, language):
    hands = dict(list(OTHERS.items())[:4])
    options = {"edition": "showdown", "mode": "passed", "idle_seconds": 0}
    (screen,) = await sit_down(hands, 1, {"locale": language, "touch": True}, **options)
    faults = await check(screen, "covered")
    await screen.go()
    await tap(screen, ".sharing .button + .button")
    await tap(screen, ".roster-tools .button + .button")
    faults += await check(screen, "passing", scrolls=True)
    assert not faults, "\n".join(faults)


@in_both_languages
async def test_house_rules(server, sit_down, language):
    every = dict.fromkeys(["stacking", "four_on_two", "seven_zero", "jump_in", "draw_to_match"], True)
    hands = {"Wolfgang-Maria 1": "wild-draw4 r7 r5 g2", "Ann": f"{MIXED} r5 wild-draw4", "Cy": "b1 b2"}
    rival, ann = await sit_down(hands, 2, {"locale": language, "touch": True}, edition="classic", **every)
    faults = await check(ann, "jump-in")
    await tap(rival, "[data-card=r7]")
    faults += await check(rival, "swap")
    await rival.key("Escape")
    await tap(rival, "[data-card=wild-draw4]")
    await tap(rival, ".answer")
    faults += await check(ann, "stack") + await check(rival, "stack-seen")
    await ann.key("p")
    faults += await check(ann, "rules-in-force")
    assert not faults, "\n".join(faults)
