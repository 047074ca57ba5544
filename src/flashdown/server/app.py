"""The routes. `/`, `/CODE` and `/healthz` are public; `/api` and `/web…` belong to our own page."""

import logging
from collections.abc import Mapping
from random import Random, SystemRandom
from typing import Final

import msgspec
from aiohttp import hdrs, web

from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.server import wire
from flashdown.server.addresses import Addresses, web_address
from flashdown.server.admission import Admission, TurnedAwayError
from flashdown.server.callers import Callers
from flashdown.server.client import Client
from flashdown.server.expiry import expiring
from flashdown.server.invites import invitation
from flashdown.server.limits import Limits
from flashdown.server.metrics import Metrics
from flashdown.server.programs import Programs
from flashdown.server.replays import Replays
from flashdown.server.tables import Tables
from flashdown.store import Store, StoreError
from flashdown.table.people.names import is_code, tidy_code
from flashdown.table.protocol.messages import NewTable
from flashdown.table.protocol.setup import describe_setup
from flashdown.table.protocol.updates import Refused
from flashdown.table.review.answer import LARGEST_ROUND, TOO_LARGE

_log: Final = logging.getLogger(__name__)

# Only a document obeys these, and on each of the page's many small files they would add up.
_DOCUMENT_HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; object-src 'none'"
    ),
    "Referrer-Policy": "no-referrer",
}


def make_app(
    store: Store,
    addresses: Addresses,
    random: Random | None = None,
    limits: Limits | None = None,
    trust_proxy: bool = False,
    defaults: Mapping[str, object] | None = None,
    bots: Mapping[str, str] | None = None,
    metrics: Metrics | None = None,
) -> web.Application:
    """`defaults` are the options that a new table starts with, and `bots` are users' classes by name."""
    limits = limits or Limits()
    tables = Tables(store, random or SystemRandom(), Programs(bots or {}), metrics)
    admission = Admission(tables, Callers(addresses.public_url, trust_proxy), limits)
    setup = describe_setup(defaults or {}) | {"programs": list(bots or ())}
    replays = Replays()
    routes = _Routes(admission, replays, addresses, setup)
    app = web.Application(client_max_size=wire.LONGEST_MESSAGE)
    app.router.add_get("/healthz", routes.health)
    app.router.add_get("/web/{path:.+}", routes.asset)
    app.router.add_get("/web-{fingerprint}/{path:.+}", routes.asset)
    app.router.add_get("/api/setup", routes.setup)
    app.router.add_post("/api/tables", routes.create)
    app.router.add_post("/api/replays", routes.replay)
    app.router.add_get("/api/tables/{code}/invite", routes.invite)
    app.router.add_get("/api/tables/{code}/socket", routes.socket)
    app.router.add_get(r"/{code:\w+}{_:[.,;:!?)]+}", routes.out_of_its_sentence)
    app.router.add_get("/{code:[^/.]*}", routes.page)
    app.router.add_get("/{code:[^/.]+}/", routes.without_slash)
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(lambda _: tables.stop())
    app.on_shutdown.append(lambda _: replays.stop())
    app.cleanup_ctx.append(lambda _: expiring(tables, limits))
    return app


class _Routes:
    def __init__(
        self, admission: Admission, replays: Replays, addresses: Addresses, setup: dict[str, object]
    ) -> None:
        self._admission = admission
        self._replays = replays
        self._addresses = addresses
        self._client = Client(setup)

    async def health(self, request: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def page(self, request: web.Request) -> web.Response:
        return (self._client.table if request.match_info["code"] else self._client.home).respond(request)

    async def without_slash(self, request: web.Request) -> web.Response:
        code = tidy_code(request.match_info["code"])
        raise web.HTTPFound(f"../{code if is_code(code) else ''}")

    async def out_of_its_sentence(self, request: web.Request) -> web.Response:
        """A link that was copied with the punctuation after it."""
        code = tidy_code(request.match_info["code"])
        raise web.HTTPFound(f"./{code if is_code(code) else ''}")

    async def setup(self, request: web.Request) -> web.Response:
        return self._client.files["setup.json"].respond(request)

    async def asset(self, request: web.Request) -> web.Response:
        asset, fingerprint = (
            self._client.files.get(request.match_info["path"]),
            request.match_info.get("fingerprint"),
        )
        # A page from before an upgrade must not get a mixture of versions.
        if asset and fingerprint in (None, self._client.fingerprint):
            return asset.respond(request, for_good=fingerprint is not None)
        raise web.HTTPNotFound

    async def create(self, request: web.Request) -> web.Response:
        try:
            wanted = msgspec.json.decode(await request.read(), type=NewTable)
            code, token = await self._admission.create(request, wanted)
        except web.HTTPRequestEntityTooLarge:
            return _refuse(Refusal("too_big"), 413)
        except (msgspec.DecodeError, UnicodeError, RecursionError, web.RequestPayloadError, ConnectionError):
            return _refuse(Refusal("malformed"), 400)
        except TurnedAwayError as error:
            return _refuse(error.refusal, error.status)
        except IllegalMoveError as error:
            return _refuse(error.refusal, 400)
        except StoreError as error:
            _log.error("A new table could not be stored: %s", error)
            return _refuse(Refusal("cannot_store"), 503)
        return _json({"code": code, "token": token}, 201)

    async def replay(self, request: web.Request) -> web.Response:
        compress = "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, "")
        try:
            self._admission.check_replay(request)
            file = await request.clone(client_max_size=LARGEST_ROUND + 1).read()
            is_round, body = await self._replays.answer(file, compress)
        except web.HTTPRequestEntityTooLarge:
            return _refuse(TOO_LARGE, 413)
        except (web.RequestPayloadError, ConnectionError):
            return _refuse(Refusal("malformed"), 400)
        except TurnedAwayError as error:
            return _refuse(error.refusal, error.status)
        headers = {hdrs.CONTENT_ENCODING: "gzip"} if compress else None
        return web.Response(
            body=body, status=200 if is_round else 400, content_type="application/json", headers=headers
        )

    async def invite(self, request: web.Request) -> web.Response:
        code = tidy_code(request.match_info["code"])
        try:
            page = web_address(request.query["page"])
        except (KeyError, ValueError):
            return _refuse(Refusal("malformed"), 400)
        if not is_code(code) or len(str(page)) > 300:
            return _refuse(Refusal("malformed"), 400)
        if not self._admission.may_invite(request):
            return _refuse(Refusal("too_often"), 429)
        return _json(await invitation(self._addresses, code, page, request.host))

    async def socket(self, request: web.Request) -> web.StreamResponse:
        outdated = request.query.get("client") not in (None, self._client.fingerprint)
        return await self._admission.connect(request, request.match_info["code"], outdated)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.popall("Server", None)
    if response.content_type in ("text/html", "image/svg+xml"):
        response.headers.update(_DOCUMENT_HEADERS)


def _json(value: object, status: int = 200) -> web.Response:
    return web.Response(body=wire.encode(value), status=status, content_type="application/json")


def _refuse(refusal: Refusal, status: int) -> web.Response:
    return _json(Refused(refusal), status)
