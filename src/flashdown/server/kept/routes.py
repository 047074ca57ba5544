"""The routes that take a secret: the owner's list, invitations, a host's link, and a table's file.

Every secret is in a request's body, and so in no proxy's log.
"""

import logging
from typing import Final

from aiohttp import hdrs, web
from msgspec import Struct
from msgspec.structs import replace
from yarl import URL

from flashdown.rules.refusal import Refusal
from flashdown.server.answers import HttpRefusalError, json_answer, read_body, read_json, with_refusals
from flashdown.server.kept.keys import Guesses, Keys
from flashdown.server.kept.links import host_fragment, invitation_fragment, kept_tables
from flashdown.server.limits.admission import Admission
from flashdown.server.reach.addresses import Addresses
from flashdown.server.reach.invites import code_in, invitation, page_address
from flashdown.server.work_queue import reopen_table, save_table, table_file_queue
from flashdown.store import Store, new_owner_key
from flashdown.table.people.tokens import hash_token
from flashdown.table.record.outline import outline_of
from flashdown.table.record.table_file import LARGEST_TABLE_FILE

_log: Final = logging.getLogger(__name__)

_TOO_LARGE: Final = Refusal("table_file_large", count=LARGEST_TABLE_FILE // 1_000_000)


class _KeyRequest(Struct):
    key: str


class _InvitationRequest(Struct):
    page: str
    key: str


class _HostRequest(Struct):
    token: str


class _LinkRequest(Struct):
    page: str
    token: str | None = None
    key: str | None = None


class KeptRoutes:
    def __init__(self, store: Store, keys: Keys, admission: Admission, addresses: Addresses) -> None:
        self._store = store
        self._keys = keys
        self._admission = admission
        self._addresses = addresses
        # Apart, so that strangers' slow uploads cannot keep a family from saving its table.
        self._saves, self._uploads = table_file_queue(), table_file_queue()
        self._wrong_tokens = Guesses()

    def add_to(self, app: web.Application) -> None:
        for path, route in {
            "/api/owner": self._list,
            "/api/owner/key": self._revoke,
            "/api/owner/invitation": self._invite,
            "/api/invitation": self._accept,
            "/api/tables/{code}/link": self._link,
            "/api/tables/{code}/file": self._save,
            "/api/table-files": self._open,
        }.items():
            app.router.add_post(path, with_refusals(route))
        app.on_shutdown.append(lambda _: self._saves.stop())
        app.on_shutdown.append(lambda _: self._uploads.stop())

    async def _list(self, request: web.Request) -> web.Response:
        key = (await read_json(request, _KeyRequest)).key
        await self._check_owner(request, key)
        return json_answer({"tables": await kept_tables(key, self._store.kept())})

    async def _revoke(self, request: web.Request) -> web.Response:
        old, new = (await read_json(request, _KeyRequest)).key, new_owner_key()
        await self._check_owner(request, old)
        await self._keys.replace(old, new)
        _log.info("The owner's link was revoked, and with it every host's link and invitation")
        return json_answer({"key": new})

    async def _invite(self, request: web.Request) -> web.Response:
        wanted = await read_json(request, _InvitationRequest)
        page = page_address(wanted.page)
        await self._check_owner(request, wanted.key)
        return await self._secret_link(request, "", page, invitation_fragment(wanted.key))

    async def _accept(self, request: web.Request) -> web.Response:
        key = (await read_json(request, _KeyRequest)).key
        secret = await self._keys.check_invited(self._admission.checked_address(request), key)
        return json_answer({"invitation": secret})

    async def _link(self, request: web.Request) -> web.Response:
        wanted = await read_json(request, _LinkRequest)
        code, page = code_in(request), page_address(wanted.page)
        if wanted.key is not None and wanted.token is None:
            await self._check_owner(request, wanted.key)
            record = await self._store.read(code)
        else:
            record = await self._record_for_host(request, wanted.token or "", own=True)
            self._admission.check_invite(request)
        if not record:
            raise HttpRefusalError(Refusal("owner_only"), 403)
        fragment = host_fragment(await self._store.owner_key(), code, outline_of(record))
        return await self._secret_link(request, code, page, fragment)

    async def _save(self, request: web.Request) -> web.Response:
        token = (await read_json(request, _HostRequest)).token
        record = await self._record_for_host(request, token, own=False)
        self._admission.check_table_file(request)
        with self._saves.reserve():
            archive = await self._store.read_archive(code_in(request))
            file = await self._saves.run(save_table, record, archive)
        return web.Response(body=file, headers={hdrs.CONTENT_TYPE: "application/octet-stream"})

    async def _open(self, request: web.Request) -> web.Response:
        async with self._admission.new_table(request) as tables:
            self._admission.check_table_file(request)
            with self._uploads.reserve():
                file = await read_body(request, LARGEST_TABLE_FILE, _TOO_LARGE)
                opened = await self._uploads.run(reopen_table, file)
                code = await tables.add(opened.record, opened.archive)
        return json_answer({"code": code, "token": opened.token}, 201)

    async def _check_owner(self, request: web.Request, key: str) -> None:
        await self._keys.check_owner(self._admission.checked_address(request), key)

    async def _secret_link(self, request: web.Request, code: str, page: URL, fragment: str) -> web.Response:
        """Where phones cannot reach the server, the link is at the page's own address."""
        invite = await invitation(self._addresses, code, page, request.host, fragment)
        return json_answer(replace(invite, link=invite.link or str((page / code).with_fragment(fragment))))

    async def _record_for_host(self, request: web.Request, token: str, own: bool) -> list[bytes]:
        """`own` refuses a borrowed phone and a deputy. A wrong code is refused like a wrong token."""
        address, code = self._admission.checked_address(request), code_in(request)
        self._wrong_tokens.count(address)
        record = await self._store.read(code)
        outline = outline_of(record)
        if hash_token(token) not in (outline.own_hashes if own else outline.host_hashes):
            raise HttpRefusalError(Refusal("owner_only" if own else "host_only"), 403)
        self._wrong_tokens.refund(address)
        return record
