"""One tap for a child, and a press that is forgiven."""

from tests.browser.tour.tour import route


@route()
async def test_a_forgiven_press_and_a_childs_help(tour):
    hands = {"Ann": "r1 r2 r3", "Bob": "r6 r7 r8"}
    ann, _ = await tour.sit_down(hands, people=2, forgive_press=True)
    tour.server.dice.picks.append(1)
    await tour.tap(ann, ".hand .card")
    await tour.server.pass_time(30_600)
    await tour.stop(ann, "hint.forgiven")
    await tour.tap(ann, ".menu-button", ".help-choice [value=child]", "help.numbers")
    await tour.sees(ann, ".table[data-easy]")
    await tour.stop(ann, "help.gives.easy")


@route()
async def test_help_on_a_passed_screen(tour):
    ann = await tour.player()
    await tour.tap(ann, "home.more", "home.pass", ".help-choice [value=child]")
    await tour.stop(ann, "help.gives.easy")
