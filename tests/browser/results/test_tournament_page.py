"""A tournament's page, opened as a file by itself."""

import pytest
from playwright.async_api import expect

from flashdown.lab.tournament.result_files import PAGE, write_results
from flashdown.terminal.replay import ReplayNarrator
from tests.browser.axe import NEEDS_AXE, Audit
from tests.browser.results.test_watch_again import open_file
from tests.tournament.a_class import a_class

pytestmark = [pytest.mark.asyncio(loop_scope="session"), NEEDS_AXE]


async def test_it_fits_a_phone_passes_axe_and_its_round_opens_in_watch_again(new_player, tmp_path):
    write_results(tmp_path, a_class(finished=False), ReplayNarrator)
    teacher = await new_player((320, 568))
    page = teacher.page
    await page.goto((tmp_path / PAGE).as_uri())
    await page.get_by_text("Watch the round").first.click()
    assert await page.evaluate("document.documentElement.scrollWidth") == 320
    assert await Audit().faults(teacher) == []

    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download the round").click()
    saved = await (await download.value).path()
    await teacher.go()
    await open_file(teacher, saved.read_bytes())
    await expect(page.locator(".open-hand")).to_have_count(2)
    scrubber = page.get_by_role("slider")
    assert int(await scrubber.get_attribute("max")) >= 12
