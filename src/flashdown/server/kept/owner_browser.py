"""Opens the owner's link in a browser, and keeps its key off the browser's command line.

Other users of the computer can read a command line. A private file that redirects would not do either,
since a browser in a sandbox, such as Ubuntu's Firefox, cannot read it. So the browser gets the address of a
redirect that works once, for this user, on a port of its own, which no tunnel or proxy leads to.
"""

import os
import secrets
import socket
import sys
import time
import webbrowser
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import TCPServer
from threading import Thread
from typing import Final

from yarl import URL

from flashdown.server.kept.links import owner_fragment
from flashdown.table.record.host_link import same_secret

REDIRECT_LIFETIME: Final = 300  # Seconds, for a browser that is slow to start.
_ESTABLISHED: Final = "01"

_Address = tuple[str, int]


def open_as_owner(home: URL, owner_key: str) -> None:
    redirect = _RedirectServer(home, owner_key)
    Thread(target=redirect.serve_once, name="owner's redirect", daemon=True).start()
    # Some browsers do not return until they are closed.
    Thread(target=webbrowser.open, args=[redirect.address], daemon=True).start()


class _RedirectServer(TCPServer):
    timeout = 1

    def __init__(self, home: URL, owner_key: str) -> None:
        super().__init__(("127.0.0.1", 0), _RedirectHandler)
        self._home = home
        self._owner_key = owner_key
        self._path = f"/{secrets.token_hex(16)}"
        self._used = False
        self.address = f"http://127.0.0.1:{self.server_address[1]}{self._path}"

    def serve_once(self) -> None:
        until = time.monotonic() + REDIRECT_LIFETIME
        with self:
            while not self._used and time.monotonic() < until:
                self.handle_request()

    def target_for(self, path: str, connection: socket.socket) -> URL:
        """Anyone else gets the home page that every visitor gets."""
        self._used = same_secret(path, self._path) and _is_own_user(connection)
        return self._home.with_fragment(owner_fragment(self._owner_key) if self._used else None)


class _RedirectHandler(BaseHTTPRequestHandler):
    server: _RedirectServer
    timeout = 2  # A browser may open a connection that it never uses.

    def handle(self) -> None:
        with suppress(OSError):
            super().handle()

    def do_GET(self) -> None:
        self.send_response(302)
        self.send_header("Location", str(self.server.target_for(self.path, self.connection)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


def _is_own_user(connection: socket.socket) -> bool:
    """On macOS and Windows, the usual way to open a browser shows other users no address."""
    if sys.platform != "linux":
        return True
    ends = [_as_hex(connection.getpeername()), _as_hex(connection.getsockname()), _ESTABLISHED]
    with suppress(OSError):
        sockets = map(str.split, Path("/proc/net/tcp").read_text(encoding="ascii").splitlines())
        return any(each[1:4] == ends and int(each[7]) == os.geteuid() for each in sockets)
    return False


def _as_hex(address: _Address) -> str:
    return f"{int.from_bytes(socket.inet_aton(address[0]), sys.byteorder):08X}:{address[1]:04X}"
