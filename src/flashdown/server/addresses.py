"""The address that a friend's phone can open."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Final, Literal

import ifaddr
from yarl import URL

Reach = Literal["anywhere", "wifi", "nowhere"]

# Adapters of containers, virtual machines and VPNs have addresses that a phone on the Wi-Fi cannot reach.
_VIRTUAL: Final = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "vir",
    "vbox",
    "vmn",
    "vmware",
    "tun",
    "utun",
    "tap",
    "wg",
)
_VIRTUAL_ANYWHERE_IN_NAME: Final = ("virtual", "tailscale", "vpn")
_HOME_SUFFIXES: Final = (".local", ".lan", ".home", ".home.arpa", ".internal", ".fritz.box")
_HOST: Final = re.compile(r"[\w:][\w.:-]*")


def best_home_address(adapters: Iterable[tuple[str, str]]) -> str | None:
    """From (adapter name, IPv4 address) pairs, the one most likely to be on the home network."""

    def rank(adapter: tuple[str, str]) -> tuple[bool, bool, bool]:
        name, address = adapter[0].lower(), adapter[1]
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_ANYWHERE_IN_NAME)
        return virtual, not address.startswith("192.168."), not ip_address(address).is_private

    usable = [
        each for each in adapters if not (ip := ip_address(each[1])).is_loopback and not ip.is_link_local
    ]
    return min(usable, key=rank)[1] if usable else None


def home_address() -> str | None:
    adapters = ifaddr.get_adapters()
    return best_home_address(
        (each.nice_name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str)
    )


def web_address(typed: str) -> URL:
    """An address as a person typed it, ending in a slash. Raises ValueError if it is not one."""
    typed = typed.strip()
    try:
        url = URL(typed if "://" in typed else f"http://{typed}")
        if url.scheme not in ("http", "https") or not _HOST.fullmatch(url.host or "") or " " in typed:
            raise ValueError
        if "://" not in typed and _reach(url) == "anywhere" and not url.explicit_port:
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

    @property
    def on_this_machine(self) -> URL:
        return self._url("localhost" if _is_everywhere(self.host) else self.host)

    def for_friends(self, page: URL | None = None) -> tuple[URL | None, Reach]:
        """`page` is the address at which the asking browser opened the game."""
        if self.public_url:
            return self.public_url, _reach(self.public_url)
        if page and page.host and not _is_this_machine(page.host):
            return page, _reach(page)
        host = self.find_home() if _is_everywhere(self.host) else self.host
        if host is None or _is_this_machine(host):
            return None, "nowhere"
        return self._url(host), _reach(self._url(host))

    def _url(self, host: str) -> URL:
        return URL.build(scheme="http", host=host, port=self.port, path="/")


def _as_ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def _is_everywhere(host: str) -> bool:
    ip = _as_ip(host)
    return ip is not None and ip.is_unspecified


def _is_this_machine(host: str) -> bool:
    if ip := _as_ip(host):
        return ip.is_loopback or ip.is_unspecified
    return host.lower().rstrip(".").rpartition(".")[2] == "localhost"


def _reach(url: URL) -> Reach:
    host = url.host or ""
    if ip := _as_ip(host):
        return "anywhere" if ip.is_global else "wifi"
    return "wifi" if "." not in host or host.endswith(_HOME_SUFFIXES) else "anywhere"
