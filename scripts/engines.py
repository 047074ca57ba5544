"""Finds Firefox, WebKit and their drivers, for `tests/everywhere/`."""

import shutil
from typing import Final

from scripts.conda import find_tool

HOW_TO_GET_FIREFOX: Final = (
    "Install Firefox (on Debian: apt install firefox-esr), and geckodriver or micromamba, which fetches it."
)
HOW_TO_GET_WEBKIT: Final = (
    "Install WebKitGTK's driver and Xvfb, on Linux (on Debian: apt install webkit2gtk-driver xvfb)."
)


def find_firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


def find_geckodriver() -> str | None:
    return find_tool("geckodriver")


def find_webkit_driver() -> str | None:
    """None without Xvfb too, since WebKitGTK has no headless mode."""
    return shutil.which("WebKitWebDriver") if shutil.which("Xvfb") else None
