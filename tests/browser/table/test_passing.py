import pytest
from playwright.async_api import expect

from tests.browser.browsers import IN_STEP
from tests.browser.fingers import double_tap
from tests.browser.tiers import everywhere

pytestmark = pytest.mark.asyncio(loop_scope="session")

# After every change to the page, notes a card face that shares it with a cover or a duel.
WATCH = """
window.leaks = [];
new MutationObserver(() => {
  const covered = document.querySelector(".hand-cover:not([hidden]), .duel-layer:not([hidden])");
  const card = document.querySelector(".held, .shown-hand:not([hidden]) .card");
  if (covered && card) leaks.push(card.outerHTML);
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
NEXT = """() => {
  const there = (selector) => [...document.querySelectorAll(selector)].find((each) => each.offsetParent);
  if (there(".duel-layer:not([hidden]) .duel-unit")) return there(".duel-unit").dataset.race;
  const moves = [".choice-prompt .answer", ".held[data-raised]", ".control-draw[data-due]"];
  return [".sheet", ".hand-cover button", ...moves].find(there) ?? "";
}"""


@pytest.mark.parametrize("to_the_end", [False, *everywhere(True)])
async def test_a_passed_round_match_shows_no_hand_under_another_players_cover(server, new_player, to_the_end):
    screen = await new_player(script=WATCH, **IN_STEP)
    await screen.go()
    await screen.tap("Pass and play", "Add a bot")
    await screen.page.get_by_label("Name of Player 1").fill("Ann")
    await screen.tap("Play")
    await expect(screen.page.locator(".table")).to_be_visible()
    lifted, duels = set(), 0
    while (step := await screen.page.evaluate(NEXT)) != ".sheet":
        if step == "staked":
            duels += 1
            await screen.tap("Start the race")
        elif step == "cued":
            await server.pass_time(150)
            await screen.tap("Button 1")
            await server.pass_time(500)
        elif step == ".hand-cover button":
            name = await screen.page.locator(".hand-cover b").inner_text()
            await server.pass_time(600)
            await screen.touch(screen.page.locator(step))
            await expect(screen.page.locator(".seat[data-turn] .seat-name")).to_have_text(
                name.removeprefix("Pass to ")
            )
            await server.pass_time(500)
            lifted.add(name)
            if duels and len(lifted) == 2 and not to_the_end:
                break
        elif step.startswith("."):
            await screen.touch(screen.page.locator(step).first)
            if await screen.page.locator(".control-uno[data-due]").count():
                await screen.tap("UNO!")
        else:
            await server.pass_time(500)
    assert (lifted, duels > 0) == ({"Pass to Ann", "Pass to Player 2"}, True)
    assert await screen.page.evaluate("leaks") == []
    if to_the_end:
        await screen.tap("Rematch")
        await expect(screen.page.locator(".hand-cover")).to_be_visible()


async def test_a_double_tap_does_nothing_and_a_challenged_hand_goes_with_its_challenger(server, sit_down):
    hands = {"Ann": "wild-draw4 r2 r3", "Bob": "r6 r7 r8"}
    player = {"script": WATCH, **IN_STEP}
    (screen,) = await sit_down(hands, 1, player, edition="showdown", mode="passed", idle_seconds=0)
    cover = screen.page.locator(".hand-cover button")
    await double_tap(screen, cover, across=0.5)
    await expect(screen.hand).to_have_count(3)
    await screen.tap("Wild Draw Four", "red")
    await expect(cover).to_contain_text("Pass to Bob")
    await screen.touch(cover)
    await screen.tap("Challenge")
    await screen.sees("Only you see what Ann held")
    await server.pass_time(500)
    await double_tap(screen, screen.button("red 6"))
    await expect(cover).to_contain_text("Pass to Ann")
    assert await screen.page.evaluate("leaks") == []


async def test_an_open_hand_is_named_and_nobody_is_you(server, sit_down):
    hands = {"Ann": "r1 r2 r3", "Bob": "r6 r7 r8"}
    (screen,) = await sit_down(hands, 1, IN_STEP, edition="showdown", mode="passed", idle_seconds=0)
    for name, card in (("Ann", "red 1"), ("Bob", "red 6"), ("Ann", "red 2")):
        await expect(screen.page.locator(".hand-owner")).to_be_hidden()
        await screen.touch(screen.page.locator(".hand-cover button"))
        await screen.sees(f"{name}'s cards")
        if card != "red 2":
            await screen.tap(card)
    await screen.tap("How to play", "Log")
    await expect(screen.page.locator(".log li")).to_contain_text(["Bob played red 6.", "Ann played red 1."])


async def test_a_duel_can_be_paused_and_starts_again(server, sit_down):
    hands = {"Ann": "r5x2 r2 r3", "Bob": "r6 r7 r8"}
    (screen,) = await sit_down(hands, 1, IN_STEP, edition="showdown", mode="passed", idle_seconds=0)
    await screen.touch(screen.page.locator(".hand-cover button"))
    await server.pass_time(500)
    await screen.tap("red 5 (duel for 2)")
    await screen.touch(screen.page.locator(".duel-pause"))
    await screen.tap("Resume")
    await server.pass_time(3000)
    await expect(screen.button("Start the race")).to_be_visible()


@pytest.mark.parametrize("moment", ["lost connection", "hidden page", *everywhere("pause", "menu")])
async def test_an_open_hand_is_covered_without_the_servers_help(server, sit_down, moment):
    hands = {"Ann": "r1 r2 r3", "Bob": "r6 r7 r8"}
    (screen,) = await sit_down(hands, 1, IN_STEP, edition="showdown", mode="passed", idle_seconds=0)
    await screen.touch(screen.page.locator(".hand-cover button"))
    await expect(screen.hand).to_have_count(3)
    server.deaf = True
    if moment == "lost connection":
        server.cut_sockets()
    else:
        await (screen.look_away() if moment == "hidden page" else screen.tap(moment.title()))
    await expect(screen.page.locator(".held")).to_have_count(0)
    await expect(screen.page.locator(".hand-cover")).to_be_visible()
    server.deaf = False
    server.cut_sockets()
    await screen.sees("No connection")
    await screen.look_away(False)  # A page that comes into view connects at once.
    await screen.sees("Paused")
    await screen.key("p")
    await server.pass_time(3000)
    await screen.touch(screen.page.locator(".hand-cover button"))
    await expect(screen.hand).to_have_count(3)
