"""The services that can carry a tunnel: how each one's program is started, and what it prints."""

import os
import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final

_EMPTY_CONFIG: Final = Path(__file__).with_name("empty-config.yml")


@dataclass(frozen=True)
class TunnelProvider:
    name: str
    program: str
    arguments: str  # `{target}` stands for our own host and port, and `{config}` for an empty file.
    patience: int  # Seconds in which the tunnel must come up.
    address: re.Pattern[str]  # Both also print links to their own sites.
    connected: str  # The address works from the line that has this.
    lost: str | None = None  # The program goes on after this, though its tunnel never comes back.
    refused: str | None = None  # Trying again would not help.
    advice: str = ""  # What would.
    own_variables: tuple[str, ...] = ()  # How the names of its settings in the environment begin.

    def command(self, target: str) -> list[str]:
        words = [each.format(target=target, config=_EMPTY_CONFIG) for each in self.arguments.split()]
        return [self.program, *words]

    def environment(self) -> dict[str, str]:
        return {name: value for name, value in os.environ.items() if not name.startswith(self.own_variables)}


# Neither gets the user's own settings, which could break the tunnel or publish another of their services.
CLOUDFLARE: Final = TunnelProvider(
    name="Cloudflare",
    program="cloudflared",
    # Left to itself, a quick tunnel tries only QUIC, which needs UDP.
    arguments="tunnel --config {config} --no-autoupdate --protocol http2 --url http://{target}",
    patience=60,
    address=re.compile(r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s"),
    connected="Registered tunnel connection",
    lost="Unauthorized: Tunnel not found",
    own_variables=("TUNNEL_",),
)
LOCALHOST_RUN: Final = TunnelProvider(
    name="localhost.run",
    program="ssh",
    # It gets no terminal, agent or display of ours, and its connection ends when it is dead.
    arguments="-F none -T -a -x -o ExitOnForwardFailure=yes -o ConnectTimeout=20 "
    "-o ServerAliveInterval=15 -R 80:{target} nokey@localhost.run",
    patience=300,  # The first time, ssh asks the person at the terminal about the host's key.
    address=re.compile(r"tunneled with tls termination, (https://[a-z0-9-]+(?:\.[a-z0-9-]+)+)"),
    connected="tunneled with tls termination",
    refused="Host key verification failed",
    advice="Run `ssh -F none nokey@localhost.run` in a terminal to see its key, then start Flashdown again",
)


def installed_providers() -> list[TunnelProvider]:
    """The better one comes first."""
    paths = [(each, shutil.which(each.program)) for each in (CLOUDFLARE, LOCALHOST_RUN)]
    return [replace(each, program=path) for each, path in paths if path]
