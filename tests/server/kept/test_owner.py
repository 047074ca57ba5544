"""The owner's list, hosts' links and tables' files. Every request here comes from loopback."""

import asyncio
import logging
from io import BytesIO
from unittest.mock import AsyncMock

import pytest
import segno

from flashdown.server import answers, work_queue
from flashdown.server.kept import keys
from flashdown.server.kept import routes as kept_routes
from flashdown.server.worker_process import WorkerProcess
from flashdown.store import StoreError
from flashdown.table.record.table_file import LARGEST_TABLE_FILE
from flashdown.table.traffic.rate_limiter import HOUR
from tests.table.harness import CODE
from tests.table.seasons import after_matches

PAGE = "http://localhost:8000/"
FOREIGN = {"Origin": "https://elsewhere.example"}


async def kept(server, name="Sundays"):
    code, ann = await server.host()
    bob = await server.join(code, "Bob")
    await ann.send("keep", name=name)
    await ann.catch_up()
    return code, ann, bob


async def opens(server, code, secret):
    """The name that the link gives a fresh browser, or why it is turned away."""
    page = await server.connect(code, link=secret)
    while (update := await page.read())["type"] not in ("welcome", "goodbye"):
        pass
    return update.get("name") or update["reason"]


async def open_file(server, file, **headers):
    response = await server.http.post("/api/table-files", data=file, headers=headers)
    answer = await response.json()
    return response.status, answer["refusal"]["code"] if "refusal" in answer else answer


async def test_the_owner_gets_the_kept_tables_with_links_that_outlast_a_restart(start_server):
    server = await start_server()
    await server.host()
    (code, *_), (gone, host, _) = await kept(server), await kept(server, "Aunts")
    await host.send("deletetable")
    await host.rest()
    record = await server.store.read(code)
    _, answer = await server.post("owner", key=await server.store.owner_key())
    listed = [(each["code"], each["name"], each["deleted"]) for each in answer["tables"]]
    assert listed == [(code, "Sundays", False), (gone, "Aunts", True)]
    assert await server.store.read(code) == record
    await server.stop()
    assert (
        await opens(await start_server(), code, answer["tables"][0]["link"].removeprefix(f"/{code}#host="))
        == "Ann"
    )


@pytest.mark.parametrize("path", ["owner", "owner/key", "owner/invitation", f"tables/{CODE}/link"])
async def test_only_the_key_proves_the_owner(server, path):
    key = await server.store.owner_key()
    for wrong in ("", key[:-1], key.upper() + "é"):
        assert await server.post(path, key=wrong, page=PAGE) == (403, "not_owner")
    assert await server.post(path, key=7, page=PAGE) == (400, "malformed")
    assert await server.post(path, FOREIGN, key=key, page=PAGE) == (403, "wrong_origin")
    assert await server.store.owner_key() == key


async def test_wrong_keys_are_limited_and_do_not_shut_the_owner_out(start_server, monkeypatch):
    monkeypatch.setattr(keys, "WRONG_SECRETS_PER_MINUTE", 2)
    server = await start_server()
    for path in (f"tables/{CODE}/file", "owner"):
        assert [(await server.post(path, key="?", token="?"))[0] for _ in range(3)] == [403, 403, 429]
    assert await server.post("owner", key=await server.store.owner_key()) == (200, {"tables": []})


async def test_revoking_the_owners_link_ends_every_link_and_no_seat(server, caplog):
    caplog.set_level(logging.DEBUG)
    code, ann, _ = await kept(server)
    old, old_secret = await server.store.owner_key(), await server.host_secret(code)
    _, answer = await server.post("owner/key", key=old)
    assert await server.post("owner", key=old) == (403, "not_owner")
    assert await opens(server, code, old_secret) == "bad_link"
    await server.come_back(code, ann.token)
    assert answer["key"] == await server.store.owner_key()
    assert await opens(server, code, new_secret := await server.host_secret(code)) == "Ann"
    assert not [each for each in (old, answer["key"], old_secret, new_secret) if each in caplog.text]


async def test_the_host_and_the_owner_get_the_hosts_link_and_nobody_else(server):
    code, ann, bob = await kept(server)
    link = f"http://192.168.1.20:8000/{code}#host={await server.host_secret(code)}"
    for proof in ({"token": ann.token}, {"key": await server.store.owner_key()}):
        _, invite = await server.post(f"tables/{code}/link", page=PAGE, **proof)
        assert invite["link"] == link
        assert invite["qr"] == ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]
        assert await server.post("tables/CCCCC/link", page=PAGE, **proof) == (403, "owner_only")
    for proof in ({"token": bob.token}, {"token": ""}, {}):
        assert await server.post(f"tables/{code}/link", page=PAGE, **proof) == (403, "owner_only")


async def test_with_no_network_the_hosts_link_is_at_the_pages_own_address(start_server):
    server = await start_server(home=None)
    code, ann, _ = await kept(server)
    _, invite = await server.post(f"tables/{code}/link", page=PAGE, token=ann.token)
    assert (invite["link"], invite["reach"]) == (
        f"{PAGE}{code}#host={await server.host_secret(code)}",
        "nowhere",
    )


async def test_what_follows_a_link_waits_for_it(server):
    code, *_ = await kept(server)
    page = await server.connect(code, link=await server.host_secret(code))
    await page.send("lock", locked=True)
    await page.catch_up()
    assert page.room["locked"]


async def test_a_link_that_cannot_be_checked_is_to_be_tried_again(server, monkeypatch):
    code, *_ = await kept(server)
    secret = await server.host_secret(code)
    monkeypatch.setattr(server.store.real, "owner_key", AsyncMock(side_effect=StoreError("down")))
    assert [each["type"] for each in await (await server.connect(code, link=secret)).rest()] == ["stalled"]
    assert await server.post("owner", key="any") == (503, "cannot_store")


async def test_a_saved_table_opens_as_a_new_one_with_its_past(server):
    table, host = after_matches(3)
    await server.store.make(CODE, table.record, table.archive)
    file = await (await server.http.post(f"/api/tables/{CODE}/file", json={"token": host.token})).read()
    status, made = await open_file(server, file)
    assert (status, made["code"] != CODE) == (201, True)
    old, new = await server.come_back(CODE, host.token), await server.come_back(made["code"], made["token"])
    assert new.room["season"]["matches"] == old.room["season"]["matches"] == 3
    await new.send("download", match=1)
    await new.expect("roundfile")
    assert await opens(server, made["code"], await server.host_secret(made["code"])) == "Ann"


async def test_only_a_host_saves_and_a_bad_file_makes_no_table(server):
    code, ann, bob = await kept(server)
    assert await server.post(f"tables/{code}/file", token=bob.token) == (403, "host_only")
    assert await server.post(f"tables/{code}/file", FOREIGN, token=ann.token) == (403, "wrong_origin")
    assert await open_file(server, b"{}", **FOREIGN) == (403, "wrong_origin")
    assert (await open_file(server, b"my notes"))[0] == 400
    assert await open_file(server, BytesIO(bytes(LARGEST_TABLE_FILE + 1))) == (413, "table_file_large")
    assert [each.code async for each in server.store.kept()] == [code]


async def test_an_address_may_save_and_open_only_so_many_files(start_server):
    server = await start_server(table_files_per_hour=2)
    code, token = await server.create(name="Ann")
    assert [(await open_file(server, b""))[0] for _ in range(3)] == [400, 400, 429]
    assert await server.post(f"tables/{code}/file", token=token) == (429, "too_often")
    await server.clock.advance(HOUR // 2)
    assert (await open_file(server, b""))[0] == 400


async def test_a_file_takes_a_place_while_it_arrives_and_not_for_ever(start_server, monkeypatch):
    began, read_body = asyncio.Event(), kept_routes.read_body
    monkeypatch.setattr(kept_routes, "read_body", lambda *arguments: began.set() or read_body(*arguments))
    monkeypatch.setattr(work_queue, "MOST_TABLE_FILES_WAITING", 1)
    server = await start_server()
    code, ann, _ = await kept(server)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.http.port)
    writer.write(b"POST /api/table-files HTTP/1.1\r\nHost: here\r\nContent-Length: 99\r\n\r\n{")
    await began.wait()
    assert await open_file(server, b"{}") == (503, "table_files_busy")
    assert (await server.http.post(f"/api/tables/{code}/file", json={"token": ann.token})).status == 200
    await server.clock.advance(1000 * answers.LONGEST_UPLOAD + 1)
    assert b" 408 " in await reader.readline()
    writer.close()
    assert await open_file(server, b"{}") == (400, "table_file_other")


async def test_tables_play_on_while_a_file_is_made_and_too_many_are_turned_away(start_server, monkeypatch):
    asked, go = asyncio.Event(), asyncio.Event()

    async def held_up(*_):
        asked.set()
        await go.wait()
        return b"the file"

    monkeypatch.setattr(WorkerProcess, "ask", held_up)
    monkeypatch.setattr(work_queue, "MOST_TABLE_FILES_WAITING", 1)
    server = await start_server()
    code, ann, _ = await kept(server)
    saving = asyncio.ensure_future(server.http.post(f"/api/tables/{code}/file", json={"token": ann.token}))
    await asked.wait()
    assert await server.post(f"tables/{code}/file", token=ann.token) == (503, "table_files_busy")
    await ann.send("lock", locked=True)
    await ann.catch_up()
    go.set()
    assert (ann.room["locked"], await (await saving).read()) == (True, b"the file")
