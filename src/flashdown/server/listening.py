"""Finds a port, and serves on it until Ctrl-C, SIGTERM or the end of its terminal."""

import asyncio
import errno
import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from aiohttp import web

from flashdown.server import proactor

DEFAULT_PORT: Final = 8000
_PORTS_TRIED: Final = 100
_OBJECTS_BETWEEN_COLLECTIONS: Final = 1_000_000  # Net of those freed. A table has about 500.
_OPEN_FILES: Final = 24_576  # Where the system names no ceiling.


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
    raise ListenError(f"{busy} in use. If Flashdown is not running already, choose another with --port")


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


def serve(listener: socket.socket, app: web.Application, when_ready: Callable[[], None]) -> None:
    _allow_many_sockets()
    _stop_with_the_terminal()
    # Garbage collection pauses every table, and tables leave no reference cycles, so make it rare.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 0, 0)
    web.run_app(
        app, sock=listener, print=lambda _: when_ready(), access_log=None, shutdown_timeout=3, loop=_loop()
    )


def _allow_many_sockets() -> None:
    """The usual soft limit of 1,024 open files would be reached at about 250 tables."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else hard
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _stop_with_the_terminal() -> None:
    """Treats SIGHUP as SIGTERM, so that no tunnel is left open. Under nohup, SIGHUP stays ignored."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return proactor.windows_loop()
    import uvloop

    return uvloop.new_event_loop()
