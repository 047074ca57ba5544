"""The page as it is served: its files under a fingerprint, and the first screen's asked for all at once."""

import posixpath
import re
from collections.abc import Mapping
from html import escape
from itertools import chain
from typing import Final

import msgspec

from flashdown.server import wire
from flashdown.server.assets import Asset, fingerprint, load_assets, make_asset, resolve

# As they are served, with no spaces.
_IMPORT: Final = re.compile(r'\bfrom"([\w./-]+\.js)";')
_ON_DEMAND: Final = re.compile(r'=>import\("([^"]+)"\)')


class Client:
    def __init__(self, setup: Mapping[str, object], files: dict[str, Asset] | None = None) -> None:
        self.files = files or load_assets()
        self._always = self._needed_by("main.js")
        self.modules = modules = self._on_demand()
        self.fingerprint = fingerprint(self.files, wire.encode(setup))
        whole = {**setup, "modules": modules, "client": self.fingerprint}
        self.files["setup.json"] = make_asset("json", wire.encode(whole))
        self.home = self._page(modules["screens/home.js"])
        self.table = self._page(modules["screens/visit.js"])

    def _on_demand(self) -> dict[str, list[str]]:
        """The files that go with each script. A browser would find each level a round trip after the last."""
        scripts = sorted(
            resolve(path, found)
            for path, file in self.files.items()
            if path.endswith(".js")
            for found in _ON_DEMAND.findall(file.plain.decode())
        )
        screens = {
            each: self._needed_by(each, self._always) for each in scripts if each.startswith("screens/")
        }
        shared = [*self._always, *chain.from_iterable(screens.values())]
        modules = {each: screens.get(each) or self._needed_by(each, shared) for each in scripts}
        for script, files in modules.items():
            if (sheet := script.removesuffix(".js") + ".css") in self.files:
                files.insert(0, sheet)
        return modules

    def _needed_by(self, script: str, besides: list[str] | None = None) -> list[str]:
        found = [script]
        for each in found:
            for path in _IMPORT.findall(self.files[each].plain.decode()):
                imported = resolve(each, path)
                if imported not in found and imported not in (besides or ()):
                    found.append(imported)
        return found

    def _page(self, modules: list[str]) -> Asset:
        links = (f'<link rel="modulepreload" href="web/{path}" />' for path in self._always + modules)
        page = self.files["index.html"].plain.decode().replace("<!-- modules -->", "".join(links))
        page = page.replace('="web/', f'="web-{self.fingerprint}/')
        return make_asset("html", page.replace("{boot words}", escape(self._boot_words())).encode())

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
