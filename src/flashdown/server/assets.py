"""The client's files, compressed once and served from memory."""

import gzip
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Final

from aiohttp import hdrs, web
from msgspec import Struct, json

from flashdown.server.squeeze import squeeze_script, squeeze_sheet

# Spelled out, since the system's own table can be wrong: some Windows machines call a script plain text.
_TYPES: Final = {
    "css": "text/css",
    "html": "text/html",
    "js": "text/javascript",
    "json": "application/json",
    "png": "image/png",
    "svg": "image/svg+xml",
    "webmanifest": "application/manifest+json",
}
_CSS_IMPORT: Final = re.compile(rb'^@import "([\w./-]+)";', re.MULTILINE)


class Asset(Struct, frozen=True):
    content_type: str
    plain: bytes
    packed: bytes
    etag: str

    def respond(self, request: web.Request, for_good: bool = False) -> web.Response:
        """`for_good` is for an address that will never hold anything else."""
        kept = {hdrs.CACHE_CONTROL: "max-age=31536000, immutable"}
        checked = {hdrs.CACHE_CONTROL: "no-cache", hdrs.ETAG: self.etag}
        headers = {hdrs.VARY: "Accept-Encoding", **(kept if for_good else checked)}
        if request.headers.get(hdrs.IF_NONE_MATCH) == self.etag:
            return web.Response(status=304, headers=headers)
        body = self.plain
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            body, headers[hdrs.CONTENT_ENCODING] = self.packed, "gzip"
        # Scripts and sheets are read as their page is, and they are too many to say so on each.
        charset = "utf-8" if self.content_type == "text/html" else None
        return web.Response(body=body, headers=headers, content_type=self.content_type, charset=charset)


@cache
def make_asset(suffix: str, content: bytes) -> Asset:
    etag = f'W/"{sha256(content).hexdigest()[:16]}"'
    return Asset(_TYPES[suffix], content, gzip.compress(content, mtime=0), etag)


def load_assets() -> dict[str, Asset]:
    """By their path under `web/`."""
    contents = dict(_walk(files("flashdown") / "web", ""))
    return {path: make_asset(_suffix(path), as_served(path, _whole(path, contents))) for path in contents}


def resolve(importer: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), relative))


@cache
def as_served(path: str, content: bytes) -> bytes:
    """Without what is there only for its readers."""
    match _suffix(path):
        case "js":
            return squeeze_script(content.decode()).encode()
        case "css":
            return squeeze_sheet(content.decode()).encode()
        case "json":
            return json.format(content, indent=-1)
        case _:
            return content


def fingerprint(assets: dict[str, Asset], setup: bytes) -> str:
    """Changes with anything that a page loads."""
    files = sorted((path, asset.etag) for path, asset in assets.items())
    return sha256(repr(files).encode() + setup).hexdigest()[:16]


def _suffix(path: str) -> str:
    return path.rpartition(".")[2]


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for item in folder.iterdir():
        if item.is_dir():
            yield from _walk(item, f"{prefix}{item.name}/")
        elif _suffix(item.name) in _TYPES:
            yield prefix + item.name, item.read_bytes()


def _whole(path: str, contents: dict[str, bytes]) -> bytes:
    """A style sheet gets the sheets that it imports, in place of their lines."""
    if not path.endswith(".css"):
        return contents[path]
    return _CSS_IMPORT.sub(lambda found: _whole(resolve(path, found[1].decode()), contents), contents[path])
