"""With --invite-only, only the owner and those they invite make tables."""

import asyncio
import logging

import pytest
import segno

from flashdown.server.kept import keys
from flashdown.server.kept.links import invitation_secret
from tests.server.kept.test_owner import FOREIGN, PAGE, kept, open_file

SETTINGS = {"rules": {"edition": "classic"}}
REFUSED = (403, "not_invited")


@pytest.fixture
async def server(start_server):
    return await start_server(invite_only=True)


def bearing(secret):
    return {"Authorization": f"Bearer {secret}"}


async def invitation_of(server):
    return invitation_secret(await server.store.owner_key())


async def make(server, secret):
    return await server.post("tables", bearing(secret), settings=SETTINGS)


@pytest.mark.parametrize(
    "kind",
    [
        {},
        {"name": "Ann", "bots": ["normal"], "start": True},
        {"name": "Ann", "guided": True, "settings": {"rules": {"edition": "showdown"}}},
        {"name": "Ann", "daily": "2026-01-01"},
        {"name": "Ann", "company": ["Bob"], "mode": "passed"},
        {"mode": "unit", "settings": {"rules": {"edition": "showdown"}}},
    ],
)
async def test_every_kind_of_table_takes_an_invitation(server, kind):
    wanted, secret = {"settings": SETTINGS} | kind, await invitation_of(server)
    for headers in ({}, bearing(secret[:-1]), bearing("é")):
        assert await server.post("tables", headers, **wanted) == REFUSED
    assert (await server.post("tables", bearing(secret), **wanted))[0] == 201


async def test_a_tables_file_takes_one_and_strangers_use_up_no_quota(start_server):
    before = await start_server()
    code, ann, _ = await kept(before)
    file = await (await before.http.post(f"/api/tables/{code}/file", json={"token": ann.token})).read()
    await before.stop()
    server = await start_server(invite_only=True, table_files_per_hour=1, new_tables_per_hour=1)
    assert await open_file(server, file) == REFUSED
    assert (await open_file(server, file, **bearing(await invitation_of(server))))[0] == 201


async def test_a_header_that_is_not_text_is_refused(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.http.port)
    writer.write(b"POST /api/table-files HTTP/1.0\r\nAuthorization: Bearer \xff\r\n\r\n")
    assert b" 403 " in await reader.readline()
    writer.close()


async def test_guests_need_nothing(server):
    _, made = await make(server, await invitation_of(server))
    assert (await server.join(made["code"], "Bob")).names == ["Bob"]


@pytest.mark.parametrize("page", [PAGE, "https://example.org/cards/"])
async def test_the_owner_gets_a_link_and_its_qr_code(server, page):
    _, invite = await server.post("owner/invitation", key=await server.store.owner_key(), page=page)
    home = "http://192.168.1.20:8000/" if page == PAGE else page
    assert invite["link"] == f"{home}#invitation={await invitation_of(server)}"
    assert invite["qr"] == ["".join(map(str, row)) for row in segno.make_qr(invite["link"], error="m").matrix]


async def test_the_owners_key_is_good_for_an_invitation_and_not_the_reverse(server):
    secret = await invitation_of(server)
    for key in (secret, await server.store.owner_key()):
        assert await server.post("invitation", key=key) == (200, {"invitation": secret})
    assert await server.post("invitation", FOREIGN, key=secret) == (403, "wrong_origin")
    _, made = await make(server, secret)
    for path in ("owner", "owner/key", "owner/invitation", f"tables/{made['code']}/link"):
        assert await server.post(path, key=secret, page=PAGE) == (403, "not_owner")


async def test_it_outlasts_a_restart_until_any_server_replaces_the_key(server, start_server, caplog):
    caplog.set_level(logging.DEBUG)
    old = await invitation_of(server)
    await server.stop()
    server = await start_server(invite_only=True)
    assert (await make(server, old))[0] == 201
    assert await server.store.replace_owner_key(await server.store.owner_key(), "another server's")
    assert await make(server, old) == await server.post("invitation", key=old) == REFUSED
    assert (await make(server, new := await invitation_of(server)))[0] == 201
    assert [each for each in (old, new) if each in caplog.text] == []


async def test_guesses_share_one_limit_which_shuts_no_invited_person_out(start_server, monkeypatch):
    monkeypatch.setattr(keys, "WRONG_SECRETS_PER_MINUTE", 2)
    server = await start_server(invite_only=True)
    assert await make(server, "?") == await server.post("invitation", key="?") == REFUSED
    assert await make(server, "?") == await server.post("owner", key="?") == (429, "too_often")
    assert (await make(server, await invitation_of(server)))[0] == 201
