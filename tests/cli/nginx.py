"""A file from `deploy/` in a real nginx, with only its addresses and its certificate changed."""

import os
import re
import signal
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from scripts.nginx import HOW_TO_GET, find_nginx

DEPLOY = Path(__file__).parents[2] / "deploy"
MAIN = """daemon off; pid nginx.pid; error_log error.log; worker_processes 2;
events { worker_connections 1000; }
http { access_log off; %s include site.conf; }"""
TEMPORARY = [f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")]
CERTIFY = (
    "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=flashdown"
    " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


class Nginx:
    def __init__(self, name, folder, listeners):
        self._name, self._folder = name, folder
        self.plain, self.secure = (each.getsockname()[1] for each in listeners)
        self.origin = f"https://127.0.0.1:{self.secure}"
        self.trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
        self.process = None

    def configure(self, upstreams):
        site = re.sub(r"listen \[::\].*", "", (DEPLOY / self._name).read_text())
        for shipped, ours in {
            "listen 80;": f"listen 127.0.0.1:{self.plain};",
            "listen 443 ": f"listen 127.0.0.1:{self.secure} ",
            "/etc/letsencrypt/live/cards.example.org/": "",
            **upstreams,
        }.items():
            assert shipped in site
            site = site.replace(shipped, ours)
        (self._folder / "site.conf").write_text(site)
        if self.process:
            self.process.send_signal(signal.SIGHUP)


@contextmanager
def running_nginx(name, upstreams, folder):
    """It inherits its ports open, so there is nothing to wait for."""
    program = find_nginx() or pytest.skip(f"nginx was not found. {HOW_TO_GET}")
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    listeners = [socket.create_server(("127.0.0.1", 0), backlog=512) for _ in range(2)]
    nginx = Nginx(name, folder, listeners)
    nginx.configure(upstreams)
    user = (
        "user root;" if os.geteuid() == 0 else ""
    )  # Or its workers could not put a large body in the folder.
    (folder / "main.conf").write_text(user + MAIN % " ".join(TEMPORARY))
    inherited = [each.fileno() for each in listeners]
    for each in listeners:
        each.setblocking(False)
    variables = os.environ | {"NGINX": "".join(f"{number};" for number in inherited)}
    command = [program, "-p", f"{folder}/", "-c", "main.conf"]
    with subprocess.Popen(command, pass_fds=inherited, env=variables) as nginx.process:
        for each in listeners:
            each.close()
        try:
            yield nginx
        finally:
            nginx.process.terminate()
