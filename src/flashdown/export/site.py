"""Every file of the site, by its path."""

import base64
import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Final

from yarl import URL

from flashdown.export.downloads import LIBRARIES
from flashdown.export.engine import COMPILED, engine_files
from flashdown.export.libraries import library_files
from flashdown.export.licences import licences
from flashdown.export.services import Services
from flashdown.server.assets import WEB, Asset, Client, load_assets, make_asset, read_folder
from flashdown.table.protocol.updates import encode
from flashdown.table.views.setup import describe_setup

_EXPORTED_SUFFIX: Final = ".exported"  # An entry of a catalogue with this ending replaces the one without.
_BACKGROUND: Final = "#15113a"


def site_files(cache: Path, defaults: Mapping[str, object], friends: Services | str) -> dict[str, bytes]:
    """
    `friends` is how they meet: through these services, or at the server with this address.

    A folder's name changes with what is in it, so an update fetches only the folders that differ.
    """
    server, services = (friends, None) if isinstance(friends, str) else (None, friends)
    engine = engine_files(cache)
    libraries = library_files(cache) if services else {}
    # Pyodide's own files seldom change, so they are apart from the Python that we compile.
    paths = _in_folder("engine", {name: engine[name] for name in engine if name not in COMPILED})
    paths |= _in_folder("engine", {name: engine[name] for name in COMPILED})
    paths |= _in_folder("friends", libraries)
    packed = {
        name.removesuffix(".bin"): {"path": paths[name], "size": len(content)}
        for name, content in engine.items()
        if name.endswith(".bin")
    }
    exported: dict[str, object] = {
        "loader": paths["loader.js"],
        "packed": packed,
        "server": server,
        "friends": None,
    }
    if services:
        exported["friends"] = {"network": paths["network.js"], "qr": paths["qr.js"], **services._asdict()}
    client = Client(describe_setup(defaults) | {"programs": [], "exported": exported}, exported_assets())
    web = f"web-{client.fingerprint}"
    files = {paths[name]: content for name, content in (engine | libraries).items()}
    files |= {f"{web}/{path}": asset.plain for path, asset in sorted(client.files.items())}
    worker = files.pop(f"{web}/export/service-worker.js")
    files |= {"manifest.json": _manifest(web), "healthz": b"ok\n"}
    files["licences.txt"] = licences(cache, LIBRARIES if services else ()).encode()
    page = _page(client, web, services.relays if services else ())
    # The page goes inside it, since hosts may add to a page or redirect to it.
    offline = {"page": page, "files": {path: _integrity(content) for path, content in files.items()}}
    offline["version"] = sha256(repr(offline).encode()).hexdigest()[:16]
    files["service-worker.js"] = f"self.site = {json.dumps(offline)};\n".encode() + worker
    return files | {"index.html": page.encode()}


def _in_folder(prefix: str, files: Mapping[str, bytes]) -> dict[str, str]:
    digest = sha256(b"".join(files.values())).hexdigest()[:16]
    return {name: f"{prefix}-{digest}/{name}" for name in files}


def exported_assets() -> dict[str, Asset]:
    """A served page's files, with the app's own script and style sheet, and words that speak of no server."""
    assets = load_assets(every_word=True) | read_folder(WEB / "bundle/export", prefix="export/")
    assets |= read_folder(WEB / "export", "png", "export/")
    assets |= {name: assets.pop(f"export/{name}") for name in ("main.js", "style.css")}
    for path in [each for each in assets if each.startswith("text/") and each.endswith(".json")]:
        entries = json.loads(assets[path].plain)
        for key in [each for each in entries if each.endswith(_EXPORTED_SUFFIX)]:
            entries[key.removesuffix(_EXPORTED_SUFFIX)] = entries.pop(key)
        assets[path] = make_asset("json", encode(entries))
    return assets


def _policy(relays: Sequence[str]) -> str:
    """It goes in the page, since a static host sends no headers for us."""
    reached = " ".join(["'self'", *(str(URL(relay).origin()) for relay in relays)])
    return (
        f"default-src 'self'; connect-src {reached}; base-uri 'none'; form-action 'none'; object-src 'none'"
    )


def _page(client: Client, web: str, relays: Sequence[str]) -> str:
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{_policy(relays)}" />',
        '<link rel="manifest" href="manifest.json" />',
        f'<link rel="apple-touch-icon" href="{web}/export/icon-180.png" />',
    ]
    return client.page().plain.decode().replace("</head>", "".join(head) + "</head>")


def _manifest(web: str) -> bytes:
    icons = [
        {
            "src": f"{web}/export/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    looks = {
        "display": "standalone",
        "background_color": _BACKGROUND,
        "theme_color": _BACKGROUND,
        "icons": icons,
    }
    return json.dumps({"name": "Flashdown", "start_url": "./", "scope": "./", **looks}, indent=2).encode()


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(sha256(content).digest()).decode()}"
