"""What a lobby shows to bring friends to its table."""

import asyncio
from functools import lru_cache

import segno
from aiohttp import web
from msgspec import Struct
from yarl import URL

from flashdown.rules.refusal import IllegalMoveError
from flashdown.server.answers import MALFORMED
from flashdown.server.reach.addresses import Addresses, Reach, web_address
from flashdown.table.names import is_code, tidy_code


class Share(Struct, frozen=True):
    """A tunnel for friends elsewhere."""

    link: str | None  # Once it is open.
    service: str


class Invite(Struct, frozen=True):
    link: str | None
    reach: Reach
    qr: list[str]  # Rows of 0 and 1.
    port: int
    share: Share | None


def code_in(request: web.Request) -> str:
    if not is_code(code := tidy_code(request.match_info["code"])):
        raise IllegalMoveError(MALFORMED)
    return code


def page_address(typed: str) -> URL:
    try:
        page = web_address(typed)
    except ValueError:
        raise IllegalMoveError(MALFORMED) from None
    if len(str(page)) > 300:
        raise IllegalMoveError(MALFORMED)
    return page


async def invitation(
    addresses: Addresses, code: str, page: URL, host: str, fragment: str | None = None
) -> Invite:
    """`page` is where the browser says that it is, and `host` is the Host header of its request.

    The caller's address plays no part, since a tunnel's visitors come from loopback just as the host does.
    """

    def link_at(base: URL | None) -> str | None:
        return str((base / code).with_fragment(fragment)) if base else None

    base, reach = await asyncio.to_thread(addresses.for_friends, page, host)  # Listing adapters can be slow.
    share = None
    if (tunnel := addresses.tunnel) and not tunnel.given_up:
        if tunnel.url and (not base or tunnel.url.host in (page.host, host)):
            base, reach = tunnel.url, "anywhere"
        share = Share(link_at(tunnel.url), tunnel.service)
    link = link_at(base)
    rows = await asyncio.to_thread(_qr_rows, link) if link else []
    return Invite(link, reach, rows, addresses.port, share)


@lru_cache(maxsize=256)
def _qr_rows(link: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]
