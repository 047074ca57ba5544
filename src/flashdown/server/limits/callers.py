"""Who is asking: the address that limits count, and whether the page is our own."""

from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network, ip_address

from aiohttp import hdrs, web
from yarl import URL


@dataclass(frozen=True)
class Callers:
    public_url: URL | None
    trust_proxy: bool

    def address(self, request: web.Request) -> str:
        forwarded = self._forwarded(request, hdrs.X_FORWARDED_FOR)
        return rate_limit_key(forwarded) or rate_limit_key(request.remote or "") or "unknown"

    def is_our_page(self, request: web.Request) -> bool:
        """A browser always names the page's origin. Any other program could name whichever it liked."""
        if hdrs.ORIGIN not in request.headers:
            return True
        hosts = [request.headers.get(hdrs.HOST, ""), self._forwarded(request, hdrs.X_FORWARDED_HOST)]
        try:
            origin = URL(request.headers[hdrs.ORIGIN])
            if self.public_url and _origin_of(origin) == _origin_of(self.public_url):
                return True
            return any(_matches_host(origin, URL(f"//{host}")) for host in hosts if host)
        except ValueError:
            return False

    def _forwarded(self, request: web.Request, header: str) -> str:
        """The last value is our proxy's own. The caller may have made up those before it."""
        if not self.trust_proxy:
            return ""
        return request.headers.getall(header, [""])[-1].rpartition(",")[2].strip()


def rate_limit_key(address: str) -> str | None:
    """The IPv4 address, or the IPv6 /64, since one home has a whole /64. Some proxies add the port."""
    if address.startswith("[") or address.count(":") == 1:
        address = address[1:].partition("]")[0] if address[0] == "[" else address.partition(":")[0]
    try:
        ip = ip_address(address)
    except ValueError:
        return None
    if isinstance(ip, IPv6Address):
        return str(ip.ipv4_mapped or IPv6Network((int(ip), 64), strict=False))
    return str(ip)


def _origin_of(url: URL) -> tuple[str, str | None, int | None]:
    return url.scheme, url.host, url.port


def _matches_host(origin: URL, host: URL) -> bool:
    """A proxy hides the scheme, and often leaves the port out."""
    return bool(origin.host) and origin.host == host.host and host.explicit_port in (None, origin.port)
