"""Names and help at the units for real cards, and a slap that its player sits out."""

from playwright.async_api import expect

from tests.browser.tour.test_one_screen import flash_unit, open_unit
from tests.browser.tour.tour import route


async def name_a_child(tour, screen):
    await tour.field(screen, ("pad.name_of", ".+1")).fill("Mia")
    await screen.key("Tab")
    await tour.tap(screen, ".help-choice [value=child]")


@route()
async def test_a_child_at_the_flash_unit(tour):
    screen = await flash_unit(tour, 3)
    await tour.tap(screen, "unit.names")
    await name_a_child(tour, screen)
    await tour.stop(screen, "help.gives.time")
    await tour.tap(screen, "pad.back", "rules.label", "option.slapper_races")
    await tour.sees(screen, "guide.flash_2_others")
    await tour.tap(screen, "menu.close", ".wing [value='10']")
    await screen.page.reload()
    await expect(screen.page.locator(".wing [value='10']")).to_be_checked()
    await tour.glance(screen, ".facing [data-drawn=Mia]", [*tour.manner.sizes, (390, 844)])
    await tour.tap(screen, ".play-button")
    await tour.server.pass_time(3600)
    lit = await screen.page.locator(".flash-unit:not([data-stopped]) [data-state=lit]").get_attribute(
        "data-number"
    )
    await tour.tap(screen, ".slap-button")
    await tour.glance(screen, ".flash-unit[data-race]")
    await tour.tap(screen, f"[data-number='{lit}'] .player-button")
    await expect(screen.page.locator("[data-state=pressed]")).to_have_count(0)


@route()
async def test_a_child_at_the_showdown_unit(tour):
    screen = await open_unit(tour, "showdown")
    await tour.tap(screen, ".paddle-taker", "unit.names", "pad.add_player")
    await name_a_child(tour, screen)
    await tour.glance(screen, "help.gives.head_start")
    await tour.tap(screen, "pad.back", ".paddle-taker")
    await tour.stop(screen, "unit.anyone")
    await tour.tap(screen, ".paddle-takers button")
    await tour.glance(screen, ".facing [data-drawn=Mia]")


@route()
async def test_sitting_a_slap_out_on_a_phone(tour):
    hands = {"Ann": "r-slap r2 r3", "Bob": "g1 g2 g3", "Cy": "b1 b2 b3"}
    ann, *_ = await tour.sit_down(hands, people=3, edition="flash", slapper_races=False)
    await tour.tap(ann, ".hand [data-card=r-slap]", "control.slap")
    await tour.glance(ann, "unit.sits_out")
