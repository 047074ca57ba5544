"""Seasons, replays and the deal of the day, in the worker and its IndexedDB."""

import json

import pytest
import pytest_asyncio

from flashdown.table.review.answer import review
from tests.browser.exported.visits import in_database
from tests.export.ports import start_engine, store_record
from tests.records.helpers import STORED
from tests.table.harness import CODE
from tests.table.modes.test_daily import DAY, daily, deals
from tests.table.season.helpers import after_matches

pytestmark = pytest.mark.asyncio(loop_scope="session")

_READ = "(code) => records.read(code)"


@pytest_asyncio.fixture(loop_scope="session")
async def player(new_player, host):
    player = await new_player()
    await start_engine(player.page, host)
    return player


async def visit(page, token, messages, wanted):
    return await page.evaluate(f"(given) => visit(...given, (update) => {wanted})", [CODE, token, messages])


async def test_a_kept_table_is_folded_goes_on_and_is_deleted(player):
    page, (table, ann) = player.page, after_matches(5)
    await store_record(page, CODE, table.record)
    messages = [{"type": "tolobby"}, {"type": "lock", "locked": True}]
    await visit(page, ann.token, messages, "update.room?.locked")
    kinds = [json.loads(each)["type"] for each in await page.evaluate(_READ, CODE)]
    assert kinds == ["opened", "titled", "configured", "seated", "folded", *["shelved"] * 5, "seated"]
    room = (await visit(page, ann.token, [], "update.room"))["room"]
    assert (room["season"]["name"], room["season"]["matches"], room["locked"]) == ("Sundays", 5, True)

    goodbye = await visit(page, ann.token, [{"type": "deletetable"}], "update.reason")
    assert (goodbye["reason"], await page.evaluate(_READ, CODE)) == ("deleted", [])
    assert await in_database(player, "(_, written) => written.count()") == 0


async def test_a_page_that_missed_a_fold_cannot_leave_a_gap(player):
    await store_record(player.page, CODE, [b"one", b"two"])
    late = "(code) => records.append(code, 40, ['late']).catch((error) => error instanceof records.Conflict)"
    assert await player.page.evaluate(late, CODE) is True
    assert await player.page.evaluate(_READ, CODE) == ["one", "two"]


async def test_a_kept_table_that_home_no_longer_lists_lasts_a_year(player):
    record = after_matches(1)[0].record
    for code, days in (("KKKKK", 360), ("NNNNN", 370)):
        await store_record(player.page, code, record)
        await in_database(player, f"(_, written) => written.put(Date.now() - {days} * 864e5, '{code}')")
    await player.page.evaluate("records.prune([])")
    assert await in_database(player, "(_, written) => written.getAllKeys()") == ["KKKKK"]


async def test_a_file_gets_the_same_answer_as_at_a_server(player):
    text = (STORED / "round-1.json").read_text()
    ask = "(bytes) => engine.answer({ review: new Blob([new Uint8Array(bytes)]) })"
    for file in (
        text.encode("utf-8-sig"),
        text.encode("utf-16"),
        b"\x89PNG",
        b'{"rulez": 1}',
        b" " * 250_002,
    ):
        assert await player.page.evaluate(ask, list(file)) == json.loads(review(file))


async def test_the_deal_of_the_day_is_the_same_as_at_a_server(player):
    request = json.dumps({"settings": {"rules": {"edition": "flash"}}, "name": "Ann", "daily": DAY})
    made = await player.page.evaluate("(create) => engine.answer({ create })", request)
    await player.page.evaluate("({ code, token }) => visit(code, token, [], (update) => update.room)", made)
    record = map(json.loads, await player.page.evaluate(_READ, made["code"]))
    dealt, (expected,) = (
        next(each["position"] for each in record if "position" in each),
        deals(daily("flash")[0]),
    )
    assert (tuple(dealt["hands"]), dealt["draw"], dealt.get("turn", 0)) == (
        expected.hands,
        expected.draw,
        expected.turn,
    )
