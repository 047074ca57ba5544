"""Every file of the site, by its path."""

import base64
import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Final

from flashdown.export.engine import COMPILED
from flashdown.server.assets import WEB, Asset, Client, load_assets, make_asset, read_folder
from flashdown.table.protocol.updates import encode
from flashdown.table.views.setup import describe_setup

_EXPORTED_SUFFIX: Final = ".exported"  # An entry of a catalogue with this ending replaces the one without.
_BACKGROUND: Final = "#15113a"
# A static host sends no headers for us.
_POLICY: Final = "default-src 'self'; base-uri 'none'; form-action 'none'; object-src 'none'"


def site_files(
    engine: Mapping[str, bytes], licences: str, defaults: Mapping[str, object], server: str | None
) -> dict[str, bytes]:
    """A folder's name changes with what is in it, so an update fetches only the folders that differ."""
    paths = _in_folders(engine)
    packed = {
        name.removesuffix(".bin"): {"path": paths[name], "size": len(content)}
        for name, content in engine.items()
        if name.endswith(".bin")
    }
    exported = {"loader": paths["loader.js"], "packed": packed, "server": server}
    client = Client(describe_setup(defaults) | {"programs": [], "exported": exported}, exported_assets())
    web = f"web-{client.fingerprint}"
    files = {paths[name]: content for name, content in engine.items()}
    files |= {f"{web}/{path}": asset.plain for path, asset in sorted(client.files.items())}
    worker = files.pop(f"{web}/export/service-worker.js")
    files |= {"manifest.json": _manifest(web), "licences.txt": licences.encode(), "healthz": b"ok\n"}
    page = _page(client, web)
    # The page goes inside it, since hosts may add to a page or redirect to it.
    offline = {"page": page, "files": {path: _integrity(content) for path, content in files.items()}}
    offline["version"] = sha256(repr(offline).encode()).hexdigest()[:16]
    files["service-worker.js"] = f"self.site = {json.dumps(offline)};\n".encode() + worker
    return files | {"index.html": page.encode()}


def _in_folders(engine: Mapping[str, bytes]) -> dict[str, str]:
    """Pyodide's own files seldom change, so they are apart from the Python that we compile."""
    paths: dict[str, str] = {}
    for names in ([each for each in engine if each not in COMPILED], COMPILED):
        digest = sha256(b"".join(engine[name] for name in names)).hexdigest()[:16]
        paths |= {name: f"engine-{digest}/{name}" for name in names}
    return paths


def exported_assets() -> dict[str, Asset]:
    """A served page's files, with the app's own script and style sheet, and words that speak of no server."""
    assets = load_assets() | read_folder(WEB / "bundle/export", prefix="export/")
    assets |= read_folder(WEB / "export", "png", "export/")
    assets |= {name: assets.pop(f"export/{name}") for name in ("main.js", "style.css")}
    for path in [each for each in assets if each.startswith("text/") and each.endswith(".json")]:
        entries = json.loads(assets[path].plain)
        for key in [each for each in entries if each.endswith(_EXPORTED_SUFFIX)]:
            entries[key.removesuffix(_EXPORTED_SUFFIX)] = entries.pop(key)
        assets[path] = make_asset("json", encode(entries))
    return assets


def _page(client: Client, web: str) -> str:
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}" />',
        '<link rel="manifest" href="manifest.json" />',
        f'<link rel="apple-touch-icon" href="{web}/export/icon-180.png" />',
    ]
    return client.page.plain.decode().replace("</head>", "".join(head) + "</head>")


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
