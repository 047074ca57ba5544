"""`deploy/nginx.conf` in a real nginx, with only its addresses and its certificate changed."""

import os
import re
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import pytest

from flashdown.table.messages import WIRE_VERSION
from scripts.nginx import HOW_TO_GET, find_nginx
from tests.cli.serving import serving
from tests.server.harness import Page

SITE = Path(__file__).parents[2] / "deploy/nginx.conf"
REQUEST = {"settings": {"rules": {"edition": "flash"}}, "name": "Ann"}
MAIN = """daemon off; pid nginx.pid; error_log stderr; events {}
http { access_log access.log; %s include site.conf; }"""
TEMPORARY = [f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")]
CERTIFY = (
    "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=flashdown"
    " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


@contextmanager
def nginx_before(upstream, folder):
    """Yields the ports of HTTP and HTTPS. nginx inherits them open, so there is nothing to wait for."""
    program = find_nginx() or pytest.skip(f"nginx was not found. {HOW_TO_GET}")
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(2)]
    plain, secure = (each.getsockname()[1] for each in listeners)
    site = re.sub(r"listen \[::\].*", "", SITE.read_text())
    for shipped, ours in {
        "listen 80;": f"listen 127.0.0.1:{plain};",
        "listen 443 ": f"listen 127.0.0.1:{secure} ",
        "http://127.0.0.1:8000": upstream.rstrip("/"),
        "/etc/letsencrypt/live/cards.example.org/": "",
    }.items():
        assert shipped in site
        site = site.replace(shipped, ours)
    (folder / "site.conf").write_text(site)
    (folder / "main.conf").write_text(MAIN % " ".join(TEMPORARY))
    inherited = [each.fileno() for each in listeners]
    for each in listeners:
        each.setblocking(False)
    variables = os.environ | {"NGINX": "".join(f"{number};" for number in inherited)}
    command = [program, "-p", f"{folder}/", "-c", "main.conf"]
    with subprocess.Popen(command, pass_fds=inherited, env=variables) as process:
        for each in listeners:
            each.close()
        try:
            yield plain, secure
        finally:
            process.terminate()


async def test_a_table_is_made_and_joined_over_https(tmp_path):
    with (
        serving(tmp_path, "--trust-proxy", "--new-tables-per-hour", "1") as server,
        nginx_before(server.url, tmp_path) as (plain, secure),
    ):
        origin = f"https://127.0.0.1:{secure}"
        trusting = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=tmp_path / "fullchain.pem"))
        async with aiohttp.ClientSession(connector=trusting, headers={"Origin": origin}) as http:
            moved = await http.get(f"http://127.0.0.1:{plain}/CCCCC", allow_redirects=False)
            assert (moved.status, moved.headers["Location"]) == (301, "https://127.0.0.1/CCCCC")
            home = await http.get(origin)
            assert "<title>Flashdown" in await home.text()
            assert {"Content-Security-Policy", "Strict-Transport-Security"} <= set(home.headers)

            tables = f"{origin}/api/tables"
            made = await (await http.post(tables, json=REQUEST)).json()
            ann = Page(await http.ws_connect(f"{tables}/{made['code']}/socket"))
            await ann.send("hello", version=WIRE_VERSION, token=made["token"])
            await ann.expect("state")
            assert ann.names == ["Ann"]

            made_up = {"X-Forwarded-For": "192.0.2.1"}
            assert (await http.post(tables, json=REQUEST, headers=made_up)).status == 429
            foreign = {"Origin": "https://other.example", "X-Forwarded-Host": "other.example"}
            assert (await http.post(tables, json=REQUEST, headers=foreign)).status == 403
