"""What lies one tap beyond home."""

import json

from tests.browser.tour.tour import route

DEAL = {"won": True, "count": 87, "moves": "ppdtprpdpptrppdpp"}
RECORD = [
    {"id": f"CDFHJ #{day}", "at": day, "edition": "flash", "won": day != 3, "daily": f"2027-03-0{day}"}
    for day in (1, 3, 4)
] + [{"id": "CDFHJ #5", "at": 5, "edition": "flash", "won": True, "daily": "2027-03-05", "deal": DEAL}]


@route()
async def test_more_and_the_offer_of_a_lesson(tour):
    ann = await tour.player()
    await tour.tap(ann, "home.more")
    await tour.stop(ann, ".more-ways")
    await tour.tap(ann, ".game-button")
    await tour.stop(ann, ".lesson-offer")


@route()
async def test_the_deal_of_the_day(tour):
    ann = await tour.player(script=f"localStorage['flashdown.record'] = '{json.dumps(RECORD)}'")
    await ann.page.clock.set_fixed_time("2027-03-05T12:00:00")
    await ann.go()
    await tour.glance(ann, ".daily small")
    await tour.tap(ann, "daily.title")
    await tour.stop(ann, ".daily-result")
    await ann.page.clock.set_fixed_time("2027-03-06T12:00:00")
    await ann.go()
    await tour.tap(ann, "daily.title")
    await tour.stop(ann, ".title-card .primary")
    await tour.tap(ann, ".title-card .primary")
    await tour.sees(ann, ".table")
    await ann.go()
    await tour.tap(ann, "daily.title")
    await tour.glance(ann, "daily.resume")
