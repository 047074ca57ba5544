"""Finds coturn, for the test of play between two networks."""

import shutil
from typing import Final

HOW_TO_GET: Final = "Install coturn (on Debian: apt install coturn)."


def find_coturn() -> str | None:
    return shutil.which("turnserver")
