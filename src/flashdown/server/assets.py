"""The page and its files, compressed once and served from memory."""

import gzip
import posixpath
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Final

import msgspec
from aiohttp import hdrs, web
from msgspec import Struct

from flashdown.server.catalogues import read_catalogues
from flashdown.table.protocol.updates import encode

WEB: Final = files("flashdown") / "web"
# Spelled out, since the system's own table can be wrong: some Windows machines call a script plain text.
_TYPES: Final = {
    "css": "text/css",
    "html": "text/html",
    "js": "text/javascript",
    "json": "application/json",
    "map": "application/json",
    "png": "image/png",
    "svg": "image/svg+xml",
}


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
        charset = "utf-8" if self.content_type == "text/html" else None
        return web.Response(body=body, headers=headers, content_type=self.content_type, charset=charset)


@cache
def make_asset(suffix: str, content: bytes) -> Asset:
    etag = f'W/"{sha256(content).hexdigest()[:16]}"'
    return Asset(_TYPES[suffix], content, gzip.compress(content, mtime=0), etag)


def load_assets() -> dict[str, Asset]:
    """All that a served page may ask for, by its address under `web/`."""
    texts = frozenset((file.name, file.read_bytes()) for file in (WEB / "text").iterdir())
    return read_folder(WEB / "bundle") | read_folder(WEB, "svg") | _catalogues(texts)


@cache
def _catalogues(texts: frozenset[tuple[str, bytes]]) -> dict[str, Asset]:
    catalogues = read_catalogues({name: content for name, content in texts if name.endswith(".json")})
    return {f"text/{tag}.json": make_asset("json", encode(entries)) for tag, entries in catalogues.items()}


def read_folder(folder: Traversable, only: str | None = None, prefix: str = "") -> dict[str, Asset]:
    """Its own files, or those with one suffix."""
    assets = {}
    for file in folder.iterdir():
        suffix = file.name.rpartition(".")[2]
        if suffix in _TYPES and only in (None, suffix):
            assets[prefix + file.name] = make_asset(suffix, file.read_bytes())
    return assets


def is_watched() -> bool:
    """Whether the bundle is from `npm run watch`, which alone writes source maps."""
    return (WEB / "bundle/main.js.map").is_file()


def fingerprint(assets: dict[str, Asset], setup: bytes) -> str:
    """Changes with anything that a page loads."""
    files = sorted((path, asset.etag) for path, asset in assets.items())
    return sha256(repr(files).encode() + setup).hexdigest()[:16]


class Client:
    """The page as it is served, with its files under a fingerprint."""

    def __init__(self, setup: Mapping[str, object], files: dict[str, Asset] | None = None) -> None:
        self.setup = setup
        self.files = files or load_assets()
        self.fingerprint = fingerprint(self.files, encode(setup))
        self.files["setup.json"] = make_asset("json", encode({**setup, "client": self.fingerprint}))
        page = (WEB / "index.html").read_text("utf-8").replace('="web/', f'="web-{self.fingerprint}/')
        self.page = make_asset("html", page.replace("{boot words}", escape(self._boot_words())).encode())

    def _boot_words(self) -> str:
        """In every language, since they are for when nothing else can be fetched."""
        catalogues = {
            posixpath.basename(path).removesuffix(".json"): msgspec.json.decode(file.plain)
            for path, file in sorted(self.files.items())
            if path.startswith("text/") and path.endswith(".json")
        }
        words = {
            language: {key: text for key, text in entries.items() if key.startswith("boot.")}
            for language, entries in catalogues.items()
        }
        return encode(words).decode()
