"""`deploy/caddy/` in a real Caddy, with only its addresses and the issuer of its certificate changed."""

import os
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import pytest
from aiohttp.abc import AbstractResolver, ResolveResult

from scripts.caddy import HOW_TO_GET, find_caddy

SHIPPED = Path(__file__).parents[2] / "deploy/caddy"
# It signs its own certificate, asks nobody else for one, and changes nothing outside its folder.
ON_ITS_OWN = """admin off
local_certs
skip_install_trust
default_bind 127.0.0.1
auto_https disable_redirects
storage file_system storage"""


class ToLoopback(AbstractResolver):
    async def resolve(self, host, port=0, family=socket.AF_INET):
        return [ResolveResult(hostname=host, host="127.0.0.1", port=port, family=family, proto=0, flags=0)]

    async def close(self):
        pass


@contextmanager
def running_caddy(public_url, upstream, folder):
    """Gives a connector that reaches it under any name, and trusts its certificate."""
    if not find_caddy():
        pytest.skip(f"Caddy was not found. {HOW_TO_GET}")
    folder = shutil.copytree(SHIPPED, folder / "caddy")
    site = (folder / "Caddyfile").read_text()
    for shipped, ours in {"admin off": ON_ITS_OWN, "game:8000": upstream}.items():
        assert shipped in site
        site = site.replace(shipped, ours)
    (folder / "Caddyfile").write_text(site)
    variables = {"PATH": os.environ["PATH"], "HOME": str(folder), "FLASHDOWN_PUBLIC_URL": public_url}
    with subprocess.Popen(
        ["sh", "start.sh"], cwd=folder, env=variables, stderr=subprocess.PIPE, text=True
    ) as caddy:
        try:
            log = ""
            while "certificate obtained successfully" not in log or "serving initial" not in log:
                line = caddy.stderr.readline()
                assert line, log
                log += line
            trust = ssl.create_default_context(cafile=folder / "storage/pki/authorities/local/root.crt")
            yield aiohttp.TCPConnector(ssl=trust, resolver=ToLoopback(), family=socket.AF_INET)
        finally:
            caddy.kill()
