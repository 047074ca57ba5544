"""The address that a friend's phone can open."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Final, Literal

from yarl import URL

from flashdown.server.reach.networks import home_address
from flashdown.server.reach.tunnel import Tunnel

Reach = Literal["anywhere", "wifi", "nowhere"]

_HOME_SUFFIXES: Final = (".local", ".lan", ".home", ".home.arpa", ".internal", ".fritz.box")
_HOST: Final = re.compile(r"[\w:][\w.:-]*")


def web_address(typed: str) -> URL:
    """An address as a person typed it, ending in a slash. Raises ValueError if it is not one."""
    typed = typed.strip()
    try:
        url = URL(typed if "://" in typed else f"http://{typed}")
        if url.scheme not in ("http", "https") or not _HOST.fullmatch(url.host or "") or " " in typed:
            raise ValueError
        if "://" not in typed and _reach_of(url) == "anywhere" and not url.explicit_port:
            url = url.with_scheme("https")  # As tunnels and proxies are.
        return url.with_user(None).with_path(url.path.rstrip("/") + "/")
    except ValueError:
        raise ValueError(f"{typed!r} is not a web address like https://cards.example.org") from None


def public_address(typed: str) -> URL:
    url = web_address(typed)
    if _is_this_machine(url.host or ""):
        raise ValueError(f"a phone cannot open {url}, since there it means the phone itself")
    return url


@dataclass(frozen=True)
class Addresses:
    host: str  # The IP address that the server listens on.
    port: int
    public_url: URL | None = None
    find_home: Callable[[], str | None] = home_address  # Asked each time, since a laptop changes networks.
    tunnel: Tunnel | None = None

    @property
    def on_this_machine(self) -> URL:
        return self._url("localhost" if self.on_every_network else self.host)

    @property
    def for_tunnels(self) -> str:
        """Never `localhost`, which ssh on Windows takes to mean ::1 alone."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"{self._url(host).host_subcomponent}:{self.port}"

    @property
    def on_every_network(self) -> bool:
        ip = _as_ip(self.host)
        return ip is not None and ip.is_unspecified

    def for_friends(
        self, page: URL | None = None, host_header: str = "localhost"
    ) -> tuple[URL | None, Reach]:
        """`page` is the address at which the asking browser opened the game."""
        if self.public_url:
            return self.public_url, _reach_of(self.public_url)
        if page and page.host and not _is_this_machine(page.host):
            return page, _reach_of(page)
        if not _is_this_machine(_without_port(host_header)):  # A tunnel's visitor gets no home address.
            return None, "nowhere"
        host = self.find_home() if self.on_every_network else self.host
        if host is None or _is_this_machine(host):
            return None, "nowhere"
        return self._url(host), _reach_of(self._url(host))

    def _url(self, host: str) -> URL:
        return URL.build(scheme="http", host=host, port=self.port, path="/")


def _as_ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def _without_port(host: str) -> str:
    return re.sub(r":\d+$", "", host).strip("[]")


def _is_this_machine(host: str) -> bool:
    if ip := _as_ip(host):
        return ip.is_loopback or ip.is_unspecified
    return host.lower().rstrip(".").rpartition(".")[2] == "localhost"


def _reach_of(url: URL) -> Reach:
    host = url.host or ""
    if ip := _as_ip(host):
        return "anywhere" if ip.is_global else "wifi"
    return "wifi" if "." not in host or host.endswith(_HOME_SUFFIXES) else "anywhere"
