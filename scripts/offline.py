"""Keeps a command to loopback, since a browser may call home."""

from typing import Final

from scripts.programs import succeeds

_LOOPBACK_UP: Final = ["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"]


def loopback_only() -> list[str]:
    """What to put before a command, to run it in a network namespace. Empty if the system allows none."""
    for as_user in ([], ["--map-root-user"]):
        before = ["unshare", "--net", *as_user, *_LOOPBACK_UP]
        if succeeds([*before, "true"], silent=True):
            return before
    return []
