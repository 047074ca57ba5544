import pytest
from playwright.async_api import expect

from tests.browser.common.test_home import MAIN_WAYS, controls
from tests.browser.exported.visits import arrive, play

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_it_has_few_controls_and_a_saved_game_hides_no_main_way_in(new_player):
    ann = await arrive(await new_player((320, 568)))
    assert await controls(ann).count() <= 10
    await ann.resize((1920, 1080))
    await expect(controls(ann).first).to_have_accessible_name("Use this screen as the TV")
    assert await controls(ann).count() <= 10
    await ann.resize((320, 568))
    await play(ann, "Play Classic")
    await ann.page.go_back()
    await expect(ann.page.locator(".your-games .button")).to_be_in_viewport(ratio=0.99)
    for name in MAIN_WAYS:
        await expect(ann.button(name)).to_be_in_viewport(ratio=0.99)
