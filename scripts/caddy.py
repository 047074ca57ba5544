"""Finds Caddy, for the test of `deploy/caddy/`."""

import shutil
from typing import Final

HOW_TO_GET: Final = "Install Caddy (on Debian: apt install caddy; on macOS: brew install caddy)."


def find_caddy() -> str | None:
    return shutil.which("caddy")
