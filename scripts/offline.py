"""Keeps a command in a network namespace, since a browser may call home.

python -m scripts.offline COMMAND...    runs it on a closed network, where WebRTC works
"""

import os
from typing import Final

from scripts.programs import SetupError, run_main, succeeds

ADDRESS: Final = "10.77.0.1"
NO_NAMESPACE: Final = "This system allows no network namespace with a veth pair. It takes Linux and iproute2."

_LOOPBACK: Final = ("link set lo up",)
# Browsers offer no address for WebRTC without a network card and a default route. This one leads nowhere.
_DEAD_END: Final = (
    "link add name wifi type veth peer name nowhere",
    f"address add {ADDRESS}/24 dev wifi",
    "link set nowhere up",
    "link set wifi up",
    "route add default via 10.77.0.254",
)


def loopback_only() -> list[str]:
    """What to put before a command, to run it in a network namespace. Empty if the system allows none."""
    return _namespace(*_LOOPBACK)


def closed_network() -> list[str]:
    """The same, but browsers in it can connect to each other."""
    return _namespace(*_LOOPBACK, *_DEAD_END)


def _namespace(*set_up: str) -> list[str]:
    steps = ['export PATH="$PATH:/usr/sbin:/sbin"', *(f"ip {step}" for step in set_up), 'exec "$@"']
    for as_user in ([], ["--map-root-user"]):
        before = ["unshare", "--net", *as_user, "sh", "-c", " && ".join(steps), "sh"]
        if succeeds([*before, "true"], silent=True):
            return before
    return []


def main(command: list[str]) -> int:
    if not command:
        raise SetupError("Name a command, as in: python -m scripts.offline python -m bench.friends")
    if not (before := closed_network()):
        raise SetupError(NO_NAMESPACE)
    os.execvp(before[0], [*before, *command])


if __name__ == "__main__":
    run_main(main)
