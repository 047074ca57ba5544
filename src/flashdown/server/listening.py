"""Finds a port, and serves on it until Ctrl-C or SIGTERM."""

import asyncio
import errno
import socket
import sys
from collections.abc import Callable
from typing import Final

from aiohttp import web

from flashdown.server.addresses import Addresses
from flashdown.server.app import make_app
from flashdown.store import Store

DEFAULT_PORT: Final = 8000
_PORTS_TRIED: Final = 100


class ListenError(Exception):
    pass


def listen(host: str, port: int | None) -> socket.socket:
    """A port that was asked for is used or refused. The default gives way to the next free one."""
    ports = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]
    # Windows keeps some ports for itself, and says that they are forbidden.
    taken = (errno.EADDRINUSE, errno.EACCES) if port is None else (errno.EADDRINUSE,)
    for candidate in ports:
        try:
            if host in ("0.0.0.0", "::"):
                _check_localhost_is_free(candidate)
            return _bind(host, candidate)
        except (socket.gaierror, TypeError, UnicodeError) as error:
            raise ListenError(f"--host {host} is neither an IP address nor a known name") from error
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise ListenError(f"--host {host} is not an address of this computer") from error
            if error.errno not in taken:
                cause = (error.strerror or str(error)).partition(" (while")[0]
                raise ListenError(f"cannot listen on {host}, port {candidate}: {cause}") from error
    busy = f"ports {ports[0]} to {ports[-1]} are" if port is None else f"port {port} is"
    raise ListenError(f"{busy} in use: choose another with --port")


def _bind(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, socket.AF_INET, socket.SOCK_STREAM)[0]
    except socket.gaierror:
        family, *_, address = socket.getaddrinfo(host, port, socket.AF_INET6, socket.SOCK_STREAM)[0]
    both = host == "::" and socket.has_dualstack_ipv6()
    return socket.create_server(address, family=family, dualstack_ipv6=both)


def _check_localhost_is_free(port: int) -> None:
    """A system may let us share a port with a program on loopback, which would answer for `localhost`."""
    for loopback in ("127.0.0.1", "::1"):
        try:
            _bind(loopback, port).close()
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise


def serve(
    listener: socket.socket, store: Store, addresses: Addresses, when_ready: Callable[[], None]
) -> None:
    app = make_app(store, addresses)
    app.on_cleanup.append(lambda _: store.close())
    web.run_app(
        app, sock=listener, print=lambda _: when_ready(), access_log=None, shutdown_timeout=3, loop=_loop()
    )


def _loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
