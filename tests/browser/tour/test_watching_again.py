"""A round played back, at the moments that mattered."""

import json

from tests.browser.tour.tour import route
from tests.records.helpers import EVENTFUL


@route(every_language=True)
async def test_the_moments_of_a_replay(tour):
    ann = await tour.player()
    four = EVENTFUL | {key: EVENTFUL[key][:4] for key in ("names", "hands")}
    file = {"name": "round.json", "mimeType": "text/plain", "buffer": json.dumps(four).encode()}
    await tour.tap(ann, "home.more")
    await ann.page.locator("input[type=file]").set_input_files(file)
    await tour.tap(ann, ".replay-mark button")
    await tour.stop(ann, ".replay-reason")
    await tour.tap(ann, ".replay-mark[data-good] button")
    await tour.glance(ann, ".replay-reason[data-good]")
