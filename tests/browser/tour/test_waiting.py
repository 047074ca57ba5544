"""The pause that waits for a hosting page and its guests. A server draws the same cover."""

import pytest

from flashdown.table.commands import HostingPage
from tests.browser.tour.tour import route


@pytest.mark.everywhere
@route()
async def test_a_table_that_waits_for_everyone(tour):
    names = ["Ann", "Bob", "Grandmother Rosalind", "Maximiliane", "Bartholomew"]
    (ann,) = await tour.sit_down({name: f"r{number} g{number}" for number, name in enumerate(names, 1)})
    tv = await tour.tv()
    (runner,) = tour.server._runners
    runner._submit(HostingPage(shown=False))
    await tour.sees(ann, ("lobby.waiting_for", "Bob.+Bartholomew"))
    await tour.stop(ann, "pause.unattended")
    await tour.stop(tv, "pause.unattended")
