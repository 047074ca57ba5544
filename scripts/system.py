"""Programs that pip cannot install. Each `prepare` returns how to get what is missing."""

import os
import shutil
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from scripts import caddy, conda, coturn, engines, nginx, postgres, wine
from scripts.chromium import HEADLESS, HOW_TO_GET, BadSettingError, find_chromium
from scripts.environment import ROOT
from scripts.programs import SetupError, note, succeeds

_OLDEST_NODE: Final = 18
# A layout depends on its fonts. Noto has every language's letters, and DejaVu is wide.
# Each is known by one of its files.
_FONTS: Final = {
    "fonts-dejavu-core": Path("/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"),
    "fonts-noto-core": Path("/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf"),
    "fonts-noto-cjk": Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"),
}


def prepare_browser() -> str | None:
    if fonts := [package for package, file in _FONTS.items() if not file.is_file()]:
        _install_as_root(*fonts)
    try:
        for package in (HEADLESS, "chromium"):  # Older systems have only the second.
            if not find_chromium():
                _install_as_root(package)
        return None if find_chromium() else HOW_TO_GET
    except BadSettingError as error:
        raise SetupError(str(error)) from error


def prepare_nginx() -> str | None:
    if not nginx.find_nginx():
        _install_as_root("nginx-light", "openssl")
    return None if nginx.find_nginx() else nginx.HOW_TO_GET


def prepare_caddy() -> str | None:
    if not caddy.find_caddy():
        _install_as_root("caddy")
        if caddy.find_caddy():  # Debian has started it, on port 80 of every network.
            succeeds(["systemctl", "disable", "--now", "caddy"], silent=True)
    return None if caddy.find_caddy() else caddy.HOW_TO_GET


def prepare_postgres() -> str | None:
    if not postgres.find_postgres():
        _install_as_root("postgresql")
    return None if postgres.find_postgres() else postgres.HOW_TO_GET


def prepare_coturn() -> str | None:
    if not coturn.find_coturn():
        _install_as_root("coturn")
        if coturn.find_coturn():  # Debian has started it, as a relay that is open to anyone.
            succeeds(["systemctl", "disable", "--now", "coturn"], silent=True)
    return None if coturn.find_coturn() else coturn.HOW_TO_GET


def prepare_firefox() -> str | None:
    if not engines.find_firefox():
        _install_as_root("firefox-esr")
    if engines.find_firefox() and not engines.find_geckodriver():
        conda.make("geckodriver", "geckodriver")
    return None if engines.find_firefox() and engines.find_geckodriver() else engines.HOW_TO_GET_FIREFOX


def prepare_webkit() -> str | None:
    if not engines.find_webkit_driver():
        _install_as_root("webkit2gtk-driver", "xvfb")
    return None if engines.find_webkit_driver() else engines.HOW_TO_GET_WEBKIT


def prepare_windows(python: Path) -> str | None:
    """`python` is that of `.venv`."""
    if wine.can_run_here() and not wine.find_wine():
        _install_as_root("wine64")
    request = ["--platform", "win-64", f"python={wine.PYTHON_VERSION}"]
    if not (wine.find_wine() and conda.make(wine.PYTHON_FOLDER, *request)):
        return wine.HOW_TO_GET
    if not succeeds([python, "-m", "scripts.windows_wheels"], ROOT):
        raise SetupError("pip failed, as it says above. This step needs the internet: is it connected?")
    return None


def prepare_export(python: Path) -> None:
    """Fills the export's cache, for tests that will have no network."""
    with TemporaryDirectory() as folder:
        if not succeeds([python, "-m", "flashdown", "export", folder], silent=True):
            raise SetupError("`./run export DIR` fails, and will say why.")


def prepare_actionlint() -> str | None:
    if not conda.find_tool("actionlint"):
        conda.make("actionlint", "actionlint")
    return None if conda.find_tool("actionlint") else "Install actionlint, or micromamba, which fetches it."


def prepare_namespaces() -> None:
    """What a test does without one is for the caller to say."""
    if not shutil.which("ip"):
        _install_as_root("iproute2")


def prepare_node(root: Path) -> str | None:
    if not _has_node():
        _install_as_root("nodejs", "npm")
    if not _has_node():
        return (
            f"Install Node {_OLDEST_NODE} or later, with npm "
            "(on Debian: apt install nodejs npm; on macOS: brew install node)."
        )
    stamp = root / "node_modules/.installed"
    wanted = sha256(b"".join((root / name).read_bytes() for name in ("package.json", "package-lock.json")))
    if not stamp.is_file() or stamp.read_text() != wanted.hexdigest():
        note("Installing esbuild, Biome, TypeScript and axe-core (only this once)")
        if not succeeds(["npm", "ci", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"], root):
            raise SetupError("npm failed, as it says above. This step needs the internet: is it connected?")
        stamp.write_text(wanted.hexdigest())
    return None


def _has_node() -> bool:
    probe = f"process.exit(parseInt(process.versions.node) >= {_OLDEST_NODE} ? 0 : 1)"
    return bool(shutil.which("npm")) and succeeds(["node", "-e", probe], silent=True)


def _install_as_root(*packages: str) -> None:
    if os.geteuid() == 0 and shutil.which("apt-get"):
        note(f"Installing {' and '.join(packages)} with apt-get")
        _update_apt()
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=120"]
        succeeds([*apt, "install", "-qq", "--yes", "--no-install-recommends", *packages])


@cache
def _update_apt() -> None:
    succeeds(["apt-get", "update", "-qq"])
