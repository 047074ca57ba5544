"""The routes. `/`, `/CODE` and `/healthz` are public; `/api` and `/web-…` belong to our own page."""

from collections.abc import Mapping
from random import Random, SystemRandom
from typing import Final

from aiohttp import hdrs, web

from flashdown.server.answers import json_answer, read_body, read_json, with_refusals
from flashdown.server.assets import Client, is_watched
from flashdown.server.kept.keys import Keys
from flashdown.server.kept.routes import KeptRoutes
from flashdown.server.limits.admission import Admission
from flashdown.server.limits.callers import Callers
from flashdown.server.limits.quotas import ServerLimits
from flashdown.server.metrics import Metrics
from flashdown.server.offered_bots import OfferedBots
from flashdown.server.reach.addresses import Addresses
from flashdown.server.reach.invites import code_in, invitation, page_address
from flashdown.server.tables.registry import Tables, expiring
from flashdown.server.work_queue import WorkQueue, replay, replay_queue
from flashdown.store import Store
from flashdown.table.names import is_code, tidy_code
from flashdown.table.protocol.messages import NewTable
from flashdown.table.protocol.reading import LONGEST_MESSAGE
from flashdown.table.views.review import LARGEST_ROUND, TOO_LARGE
from flashdown.table.views.setup import describe_setup

# These affect only documents, so other files are sent without them.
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
    limits: ServerLimits | None = None,
    trust_proxy: bool = False,
    defaults: Mapping[str, object] | None = None,
    bots: OfferedBots | None = None,
    metrics: Metrics | None = None,
    invite_only: bool = False,
) -> web.Application:
    """`defaults` are the options that a new table starts with."""
    limits, bots = limits or ServerLimits(), bots or OfferedBots()
    tables = Tables(store, random or SystemRandom(), bots, metrics)
    keys, callers = Keys(store), Callers(addresses.public_url, trust_proxy)
    admission = Admission(tables, callers, limits, keys if invite_only else None)
    setup = describe_setup(defaults or {}) | {"programs": bots.ids, "inviteOnly": invite_only}
    replays = replay_queue()
    routes = _Routes(admission, replays, addresses, setup)
    app = web.Application(client_max_size=LONGEST_MESSAGE)
    app.router.add_get("/healthz", routes.health)
    app.router.add_get("/web-{fingerprint}/{path:.+}", routes.asset)
    app.router.add_post("/api/tables", with_refusals(routes.create))
    app.router.add_post("/api/replays", with_refusals(routes.replay))
    app.router.add_get("/api/tables/{code}/invite", with_refusals(routes.invite))
    app.router.add_get("/api/tables/{code}/socket", routes.socket)
    KeptRoutes(store, keys, admission, addresses).add_to(app)
    app.router.add_get(r"/{code:\w+}{_:[.,;:!?)]+}", routes.tidy_link)
    app.router.add_get("/{code:[^/.]*}", routes.page)
    app.router.add_get("/{code:[^/.]+}/", routes.tidy_link)
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(lambda _: tables.stop())
    app.on_shutdown.append(lambda _: replays.stop())
    app.cleanup_ctx.append(lambda _: expiring(tables, limits))
    return app


class _Routes:
    def __init__(
        self, admission: Admission, replays: WorkQueue, addresses: Addresses, setup: dict[str, object]
    ) -> None:
        self._admission = admission
        self._replays = replays
        self._addresses = addresses
        self._client = Client(setup)

    async def health(self, request: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def page(self, request: web.Request) -> web.Response:
        if is_watched():
            self._client = Client(self._client.setup)
        return self._client.respond(request)

    async def tidy_link(self, request: web.Request) -> web.Response:
        """Redirects a link that was copied with a slash or punctuation after it."""
        code = tidy_code(request.match_info["code"])
        home = "../" if request.path.endswith("/") else "./"
        raise web.HTTPFound(home + (code if is_code(code) else ""))

    async def asset(self, request: web.Request) -> web.Response:
        asset = self._client.files.get(request.match_info["path"])
        # A page from before an upgrade must not get a mixture of versions.
        if asset and request.match_info["fingerprint"] == self._client.fingerprint:
            return asset.respond(request, for_good=True)
        raise web.HTTPNotFound

    async def create(self, request: web.Request) -> web.Response:
        wanted = await read_json(request, NewTable)
        async with self._admission.new_table(request) as tables:
            code, token = await tables.create(wanted)
        return json_answer({"code": code, "token": token}, 201)

    async def replay(self, request: web.Request) -> web.Response:
        compress = "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, "")
        self._admission.check_replay(request)
        file = await read_body(request, LARGEST_ROUND, TOO_LARGE)
        with self._replays.reserve():
            is_round, body = await self._replays.run(replay, file, compress)
        headers = {hdrs.CONTENT_ENCODING: "gzip"} if compress else None
        return web.Response(
            body=body, status=200 if is_round else 400, content_type="application/json", headers=headers
        )

    async def invite(self, request: web.Request) -> web.Response:
        code, page = code_in(request), page_address(request.query.get("page", ""))
        self._admission.check_invite(request)
        return json_answer(await invitation(self._addresses, code, page, request.host))

    async def socket(self, request: web.Request) -> web.StreamResponse:
        outdated = request.query.get("client") not in (None, self._client.fingerprint)
        return await self._admission.connect(request, request.match_info["code"], outdated)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.popall("Server", None)
    if response.content_type in ("text/html", "image/svg+xml"):
        response.headers.update(_DOCUMENT_HEADERS)
