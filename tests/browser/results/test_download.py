import json

import pytest

from tests.records.helpers import run

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_round_on_the_score_sheet_is_saved_as_a_file_that_replays(sit_down):
    ann, zoe = await sit_down({"Ann": "r1", "Zoë": "g6 g7"})
    await ann.tap("red 1")
    async with zoe.page.expect_download() as saving:
        await zoe.tap("Download this round")
    file = await saving.value
    saved = (await file.path()).read_bytes()
    assert file.suggested_filename == "flashdown-CDFHJ-1.json"
    assert json.loads(saved)["moves"] == ["0 play r1"]
    assert run("replay", saved).stdout.endswith("Ann scores 13 points.\nTotals: Ann 13, Zoë 0\n")
