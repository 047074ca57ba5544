"""The page as it is served, with its files under a fingerprint."""

import posixpath
from collections.abc import Mapping
from html import escape

import msgspec

from flashdown.server.assets import WEB, Asset, fingerprint, load_assets, make_asset
from flashdown.server.tables import wire


class Client:
    def __init__(self, setup: Mapping[str, object], files: dict[str, Asset] | None = None) -> None:
        self.setup = setup
        self.files = files or load_assets()
        self.fingerprint = fingerprint(self.files, wire.encode(setup))
        self.files["setup.json"] = make_asset("json", wire.encode({**setup, "client": self.fingerprint}))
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
        return wire.encode(words).decode()
