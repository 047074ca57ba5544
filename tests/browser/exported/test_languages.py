"""The app keeps the languages that are used on a device, and no others."""

import pytest
from playwright.async_api import expect

from tests.browser.exported.visits import install_update, is_kept
from tests.export.sites import site_on_our_clock
from tests.test_languages import entries_of

pytestmark = pytest.mark.asyncio(loop_scope="session")


def fetched(host):
    return {path.rpartition("/")[2] for path in host.asked if "/text/" in path}


async def is_ready_in(player, language):
    await expect(player.page.locator(".ready-offline")).to_have_text(
        entries_of(language)["export.ready_offline"]
    )


async def test_only_the_languages_in_use_are_fetched_and_they_work_offline(host, ann):
    await is_kept(ann)
    assert fetched(host) == {"en.json"}
    picker = ann.page.locator(".language select")
    await picker.select_option("de")
    await is_ready_in(ann, "de")
    assert fetched(host) == {"en.json", "de.json"}

    await host.stop()
    await picker.select_option("fr")
    await ann.sees(entries_of("de")["preferences.language.offline"])
    await expect(picker).to_have_value("de")
    await ann.page.reload()
    await is_ready_in(ann, "de")
    await picker.select_option("en")
    await is_kept(ann)

    # As when an update brings the device's own language. German is kept, but not this browser's.
    await ann.page.evaluate("""localStorage.setItem("flashdown.language", '"fr"')""")
    await ann.page.reload()
    await is_ready_in(ann, "en")
    ann.errors[:] = [each for each in ann.errors if "ERR_FAILED" not in each]


async def test_an_update_brings_the_language_in_use_and_no_other(host, new_player):
    bob = await new_player(locale="de")
    await bob.go()
    await is_ready_in(bob, "de")
    assert await install_update(bob, host, site_on_our_clock(server="https://cards.example/")) == "installed"
    assert fetched(host) == {"de.json"}
