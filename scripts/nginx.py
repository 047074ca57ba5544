"""Finds nginx, for the test of `deploy/nginx.conf`."""

import shutil
from typing import Final

HOW_TO_GET: Final = (
    "Install nginx and openssl (on Debian: apt install nginx-light openssl; on macOS: brew install nginx)."
)

_OFF_THE_PATH: Final = "/usr/sbin"  # Debian keeps it from an ordinary user's PATH.


def find_nginx() -> str | None:
    """None without openssl too, since that makes the test's certificate."""
    found = shutil.which("nginx") or shutil.which("nginx", path=_OFF_THE_PATH)
    return found if shutil.which("openssl") else None
