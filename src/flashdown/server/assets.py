"""The page and its files, compressed once and served from memory."""

import gzip
import posixpath
import re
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

from flashdown.server.catalogues import Catalogue, for_a_server, read_catalogues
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


def load_assets(every_word: bool = False) -> dict[str, Asset]:
    """All that a served page may ask for, by its address under `web/`. An export needs `every_word`."""
    # Editors and macOS leave hidden files, such as ._en.json.
    texts = frozenset(
        (file.name, file.read_bytes())
        for file in (WEB / "text").iterdir()
        if file.name.endswith(".json") and not file.name.startswith(".")
    )
    return read_folder(WEB / "bundle") | read_folder(WEB, "svg") | _catalogues(texts, every_word)


@cache
def _catalogues(texts: frozenset[tuple[str, bytes]], every_word: bool) -> dict[str, Asset]:
    return {
        f"text/{tag}.json": make_asset("json", encode(entries if every_word else for_a_server(entries)))
        for tag, entries in read_catalogues(dict(texts)).items()
    }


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
        self._html = (WEB / "index.html").read_text("utf-8").replace('="web/', f'="web-{self.fingerprint}/')
        self._catalogues = {
            posixpath.basename(path).removesuffix(".json"): _boot_words(file.plain)
            for path, file in sorted(self.files.items())
            if path.startswith("text/") and path.endswith(".json")
        }
        self._pages = {base: self.page(base) for base in set(map(_base_of, self._catalogues))}

    def page(self, only: str | None = None) -> Asset:
        """It lists every language. The words for when nothing else loads are in all, or `only` in one."""
        words = {
            tag: entries if only in (None, _base_of(tag)) else {"boot.direction": entries["boot.direction"]}
            for tag, entries in self._catalogues.items()
        }
        return make_asset("html", self._html.replace("{boot words}", escape(encode(words).decode())).encode())

    def respond(self, request: web.Request) -> web.Response:
        """With the page for the first of the browser's languages that we have."""
        asked = map(_base_of, request.headers.get(hdrs.ACCEPT_LANGUAGE, "").split(","))
        response = self._pages[next((base for base in asked if base in self._pages), "en")].respond(request)
        response.headers[hdrs.VARY] += ", Accept-Language"
        return response


def _base_of(tag: str) -> str:
    return re.split("[-_;]", tag)[0].strip().lower()


@cache
def _boot_words(catalogue: bytes) -> Catalogue:
    return {key: text for key, text in msgspec.json.decode(catalogue).items() if key.startswith("boot.")}
