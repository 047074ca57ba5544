"""Others' services, through which the browsers of friends find each other."""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple, NotRequired, TypedDict
from urllib.parse import unquote

from yarl import URL

# Public relays come and go, and any one that both browsers reach is enough. All are on Trystero's own list.
PUBLIC_RELAYS: Final = (
    "wss://nos.lol",
    "wss://nostr.stakey.net",
    "wss://nostr.chaima.info",
    "wss://nostr.red5d.dev",
    "wss://nostr.robosats.org",
)
PUBLIC_ICE: Final = ("stun:stun.cloudflare.com:3478", "stun:stun.l.google.com:19302")

_NAME: Final = r"[a-z0-9-]+(?:\.[a-z0-9-]+)*"  # All that a content policy can name, so not an IPv6 address.
_ICE: Final = re.compile(
    r"(?P<scheme>stun|turns?):(?://)?(?:(?P<user>[^:\s]+):(?P<password>\S+)@)?"
    rf"(?P<host>(?:{_NAME}|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{{1,5}}))?)(?P<transport>\?transport=(?:udp|tcp))?",
    re.IGNORECASE | re.ASCII,
)
_PORTS: Final = range(1, 65536)
_TURN_EXAMPLE: Final = "turn:USER:PASSWORD@turn.example.org:3478"


class IceServer(TypedDict):
    """As WebRTC takes it."""

    urls: str
    username: NotRequired[str]
    credential: NotRequired[str]


class Services(NamedTuple):
    relays: Sequence[str]
    ice: Sequence[IceServer]


def read_relays(typed: Sequence[str]) -> list[str]:
    """Raises ValueError, which says what is wrong."""
    return list(dict.fromkeys(_relay(each.strip()) for each in typed))


def read_ice(typed: Sequence[str]) -> list[IceServer]:
    """Raises ValueError, which says what is wrong."""
    values = dict.fromkeys(each.strip() for each in typed)
    if all(each.lower() == "none" for each in values):
        return []
    return [_ice_server(each) for each in values]


def _relay(typed: str) -> str:
    try:
        url = URL(typed)
        named = url.scheme in ("ws", "wss") and re.fullmatch(_NAME, url.raw_host or "") and url.port in _PORTS
        if not named or url.user or url.password or url.fragment or re.search(r"[\s,]", typed):
            raise ValueError
    except ValueError:
        raise ValueError(f"{typed!r} is not a relay's address like wss://relay.example.org") from None
    if url.scheme == "ws" and url.host not in ("localhost", "127.0.0.1"):
        raise ValueError(f"a page on HTTPS cannot open {typed!r}. Use wss://, or ws:// with localhost")
    return str(url)


def _ice_server(typed: str) -> IceServer:
    if typed.lower() == "none":
        raise ValueError("'none' cannot go with a server. Give one or the other")
    if re.search(r"[,;\s](stun|turns?):.*@", typed, re.IGNORECASE):  # Or the first would pass as a password.
        raise ValueError(f"{typed!r} is more than one server. Repeat the flag for each")
    found = _ICE.fullmatch(typed)
    if not found or (found["port"] and int(found["port"]) not in _PORTS):
        raise ValueError(f"{typed!r} is not like stun:stun.example.org:3478, {_TURN_EXAMPLE} or none")
    urls = f"{found['scheme']}:{found['host']}{found['transport'] or ''}".lower()
    if urls.startswith("stun:"):
        if found["user"] or found["transport"]:
            raise ValueError(f"a STUN server takes no user, password or transport. Is {urls!r} for TURN?")
        return {"urls": urls}
    if not found["user"]:
        raise ValueError(f"{typed!r} needs a user and a password, as in {_TURN_EXAMPLE}")
    return {"urls": urls, "username": unquote(found["user"]), "credential": unquote(found["password"])}
