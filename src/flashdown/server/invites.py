"""What a lobby shows to bring friends to its table."""

import asyncio
from functools import lru_cache

import segno
from yarl import URL

from flashdown.server.addresses import Addresses


async def invitation(addresses: Addresses, code: str, page: URL, host: str) -> dict[str, object]:
    """`page` is where the browser says that it is, and `host` is the Host header of its request.

    The caller's address plays no part, since a tunnel's visitors come from loopback just as the host does.
    """
    base, reach = await asyncio.to_thread(addresses.for_friends, page, host)  # Listing adapters can be slow.
    share = None
    if (tunnel := addresses.tunnel) and not tunnel.given_up:
        if tunnel.url and (not base or tunnel.url.host in (page.host, host)):
            base, reach = tunnel.url, "anywhere"
        share = {"link": str(tunnel.url / code) if tunnel.url else None, "service": tunnel.service}
    link = str(base / code) if base else None
    rows = await asyncio.to_thread(_qr_rows, link) if link else []
    return {"link": link, "reach": reach, "qr": rows, "port": addresses.port, "share": share}


@lru_cache(maxsize=256)
def _qr_rows(link: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]
