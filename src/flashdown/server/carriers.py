"""The services that can carry a tunnel: how each one's program is started, and what it prints."""

import re
import shutil
from dataclasses import dataclass, replace
from typing import Final


@dataclass(frozen=True)
class Carrier:
    name: str
    program: str
    arguments: str  # `{target}` stands for our own host and port.
    patience: int  # Seconds in which the tunnel must come up.
    address: re.Pattern[str]  # Both also print links to their own sites.
    connected: str  # The address works from the line that has this.
    lost: str | None = None  # The program goes on after this, though its tunnel never comes back.
    refused: str | None = None  # Trying again would not help.
    advice: str = ""  # What would.

    def command(self, target: str) -> list[str]:
        return [self.program, *self.arguments.format(target=target).split()]


CLOUDFLARE: Final = Carrier(
    name="Cloudflare",
    program="cloudflared",
    arguments="tunnel --no-autoupdate --url http://{target}",
    patience=60,
    address=re.compile(r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s"),
    connected="Registered tunnel connection",
    lost="Unauthorized: Tunnel not found",
)
LOCALHOST_RUN: Final = Carrier(
    name="localhost.run",
    program="ssh",
    # It gets no terminal, agent or display of ours, and a connection of its own that ends when it is dead.
    arguments="-T -a -x -o ControlPath=none -o ExitOnForwardFailure=yes -o ConnectTimeout=20 "
    "-o ServerAliveInterval=15 -R 80:{target} nokey@localhost.run",
    patience=300,  # The first time, ssh asks the person at the terminal about the host's key.
    address=re.compile(r"tunneled with tls termination, (https://[a-z0-9-]+(?:\.[a-z0-9-]+)+)"),
    connected="tunneled with tls termination",
    refused="Host key verification failed",
    advice="Run `ssh nokey@localhost.run` in a terminal to see its key, and then start Flashdown again",
)


def installed_carriers() -> list[Carrier]:
    """The better one comes first."""
    paths = [(each, shutil.which(each.program)) for each in (CLOUDFLARE, LOCALHOST_RUN)]
    return [replace(each, program=path) for each, path in paths if path]
