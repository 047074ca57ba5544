"""Seasons, replays and the deal of the day, in the worker and its IndexedDB."""

import json
from random import Random

import pytest
import pytest_asyncio
from playwright.async_api import expect

from flashdown.rules.refusal import IllegalMoveError
from flashdown.table.opening import open_table_file
from flashdown.table.record.entries import RECORD_VERSION
from flashdown.table.views.review import review
from tests.browser.exported.visits import arrive, in_database
from tests.export.ports import start_engine, store_record
from tests.export.sites import site_on_our_clock
from tests.export.storage import STORAGE_FAILS, set_full
from tests.records.helpers import STORED
from tests.table.harness import CODE
from tests.table.modes.test_daily import DAY, daily, deals
from tests.table.seasons import after_matches

pytestmark = pytest.mark.asyncio(loop_scope="session")

_READ = "async (code) => (await records.StoredTable.open(code)).record"
_SERIALS = "(_, __, archive) => archive.getAllKeys()"
_ASK = "([name, bytes]) => engine.answer({ [name]: new Blob([new Uint8Array(bytes)]) })"


@pytest_asyncio.fixture(loop_scope="session")
async def player(new_player, host):
    host.files, player = site_on_our_clock(STORAGE_FAILS), await new_player()
    await start_engine(player.page, host)
    return player


async def visit(page, token, messages, wanted, code=CODE, **hello):
    script = f"([hello, ...given]) => visit(...given, (update) => {wanted}, hello)"
    return await page.evaluate(script, [hello, code, token, messages])


async def store_season(page, matches):
    table, ann = after_matches(matches)
    await store_record(page, CODE, table.record, table.archive)
    return ann.token


async def serials(player):
    return [serial for _, serial in await in_database(player, _SERIALS)]


async def test_a_kept_table_is_folded_into_its_archive_deleted_and_erased(player):
    page, token = player.page, await store_season(player.page, 5)
    messages = [{"type": "tolobby"}, {"type": "lock", "locked": True}]
    await visit(page, token, messages, "update.room?.locked")
    kinds = [json.loads(each)["type"] for each in await page.evaluate(_READ, CODE)]
    assert kinds == ["opened", "titled", "configured", "seated", "folded", "seated"]
    assert await serials(player) == [1, 2, 3, 4, 5]
    older = await visit(page, token, [{"type": "oldermatches", "before": 4}], "update.matches")
    assert [each["serial"] for each in older["matches"]] == [3, 2, 1]

    goodbye = await visit(page, token, [{"type": "deletetable"}], "update.reason")
    assert (goodbye["reason"], goodbye["undoable"], len(await serials(player))) == ("deleted", True, 5)
    goodbye = await visit(page, token, [], "update.reason", deleted="erase")
    assert (goodbye["reason"], await page.evaluate(_READ, CODE), await serials(player)) == ("erased", [], [])
    assert await in_database(player, "(_, written) => written.count()") == 0


@pytest.mark.everywhere
async def test_erased_seasons_leave_the_archive(player):
    token = await store_season(player.page, 2)
    messages = [
        {"type": "tolobby"},
        {"type": "newseason"},
        {"type": "eraseseasons"},
        {"type": "lock", "locked": True},
    ]
    await visit(player.page, token, messages, "update.room?.locked")
    assert await serials(player) == []


@pytest.mark.everywhere
async def test_an_old_record_gets_new_entries_only_with_its_new_number_though_a_write_fails(player):
    page, old = player.page, json.loads((STORED / "past-rounds-2.json").read_bytes())
    await store_record(page, CODE, [each.encode() for each in old["record"]])
    await set_full(page, True)
    await visit(page, old["token"], [{"type": "lock", "locked": True}], "update.room?.locked")
    file = await visit(page, old["token"], [{"type": "download", "match": 1}], "update.text")
    assert (await page.evaluate(_READ, CODE), await serials(player)) == (old["record"], [])

    await set_full(page, False)
    await visit(
        page, old["token"], [{"type": "keep", "name": "Later"}], "update.room?.season.name == 'Later'"
    )
    assert json.loads((await page.evaluate(_READ, CODE))[0])["version"] == RECORD_VERSION
    assert (await visit(page, old["token"], [], "update.room"))["room"]["locked"]
    assert await visit(page, old["token"], [{"type": "download", "match": 1}], "update.text") == file
    assert (await serials(player))[0] == 1


@pytest.mark.everywhere
async def test_a_page_that_missed_a_fold_cannot_add_to_a_record_of_the_same_length(player):
    await store_record(player.page, CODE, [b"one", b"two"])
    late = """async (code) => {
      const [late, other] = [await records.StoredTable.open(code), await records.StoredTable.open(code)];
      await other.replace({ record: ["un", "deux"], archive: {}, eraseBefore: 0 });
      return late.append(["three"]).catch((error) => error instanceof records.Conflict);
    }"""
    assert await player.page.evaluate(late, CODE) is True
    assert await player.page.evaluate(_READ, CODE) == ["un", "deux"]


@pytest.mark.everywhere
async def test_a_saved_table_opens_as_a_new_one_with_all_its_matches(player):
    page, token = player.page, await store_season(player.page, 3)
    text = await page.evaluate("async (save) => (await engine.answer({ save })).text()", CODE)
    assert 'token_hash":"' not in text
    made = await page.evaluate(_ASK, ["reopen", list(text.encode("utf-16"))])
    assert made["code"] != CODE
    season = (await visit(page, made["token"], [], "update.room", made["code"]))["room"]["season"]
    assert (season["name"], season["matches"]) == ("Sundays", 3)
    ask = [{"type": "download", "match": 1}]
    copied = await visit(page, made["token"], ask, "update.text", made["code"])
    assert copied["text"] == (await visit(page, token, ask, "update.text"))["text"]


@pytest.mark.everywhere
async def test_a_season_is_backed_up_from_one_browser_and_played_on_in_another(player, new_player, tmp_path):
    await store_season(player.page, 2)
    await arrive(player)
    await player.touch(player.page.locator(".your-games .button", has_text="Sundays"))
    await player.touch(player.page.get_by_text("Name and season"))
    async with player.page.expect_download() as saving:
        await player.tap("Save to a file")
    await (await saving.value).save_as(tmp_path / "table.json")
    other = await arrive(await new_player())
    await other.open_more()
    await other.page.locator(".more-ways [type=file]").set_input_files(tmp_path / "table.json")
    await other.sees("Season 1 · 2 matches")
    await other.tap("Play")
    await expect(other.hand).to_have_count(3)


@pytest.mark.everywhere
async def test_a_bad_table_file_is_refused_as_at_a_server_and_the_engine_lives(player):
    start = b'{"kind": "flashdown table", "version": 1, "name": '
    for file in (
        b"[" * 100_000,
        start + b"[" * 100_000,
        start + b'"Zo\xeb"}',
        (STORED / "round-1.json").read_bytes(),
    ):
        with pytest.raises(IllegalMoveError) as refused:
            open_table_file(file, Random(1))
        answer = await player.page.evaluate(_ASK, ["reopen", list(file)])
        assert answer["refusal"]["code"] == refused.value.refusal.code
    assert await player.page.evaluate("engine.ready && records.storedCodes()") == []


@pytest.mark.everywhere
async def test_a_file_gets_the_same_answer_as_at_a_server(player):
    text = (STORED / "round-1.json").read_text()
    for file in (
        text.encode("utf-8-sig"),
        text.encode("utf-16"),
        b"\x89PNG",
        b'{"rulez": 1}',
        b" " * 250_002,
    ):
        assert await player.page.evaluate(_ASK, ["review", list(file)]) == json.loads(review(file))


@pytest.mark.everywhere
async def test_the_deal_of_the_day_is_the_same_as_at_a_server(player):
    request = json.dumps({"settings": {"rules": {"edition": "flash"}}, "name": "Ann", "daily": DAY})
    made = await player.page.evaluate("(create) => engine.answer({ create })", request)
    await visit(player.page, made["token"], [], "update.room", made["code"])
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
