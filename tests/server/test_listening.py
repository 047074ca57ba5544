import asyncio
import errno
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from functools import partial
from unittest.mock import Mock

import pytest

from flashdown.server import listening, proactor
from flashdown.server.listening import ListenError, listen
from tests.server.harness import let_tasks_run


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


def pretend(monkeypatch, errors):
    """Nothing is really bound: `errors` maps (host, port) to what the system would say."""

    def bind(host, port):
        if (host, port) in errors:
            raise OSError(errors[host, port], "refused")
        return Mock(address=(host, port))

    monkeypatch.setattr(listening, "_bind", bind)


def test_a_busy_default_port_gives_way(busy_port, monkeypatch):
    monkeypatch.setattr(listening, "DEFAULT_PORT", busy_port)
    with listen("127.0.0.1", None) as listener:
        assert listener.getsockname()[1] > busy_port


def test_a_busy_port_that_was_asked_for_is_an_error(busy_port):
    with pytest.raises(ListenError, match=f"port {busy_port} is in use"):
        listen("127.0.0.1", busy_port)


def test_a_port_is_busy_if_another_program_answers_for_localhost(monkeypatch):
    errors = {
        ("127.0.0.1", 8000): errno.EADDRINUSE,
        ("::1", 8001): errno.EADDRINUSE,
        ("0.0.0.0", 8002): errno.EACCES,
        ("::1", 8003): errno.EADDRNOTAVAIL,  # No IPv6, which is no reason to go on.
    }
    pretend(monkeypatch, errors)
    assert listen("0.0.0.0", None).address == ("0.0.0.0", 8003)


def test_an_address_of_another_computer_is_named(monkeypatch):
    pretend(monkeypatch, {("192.0.2.1", 8000): errno.EADDRNOTAVAIL})
    with pytest.raises(ListenError, match="not an address of this computer"):
        listen("192.0.2.1", None)


def windows_error(number):
    error = OSError(errno.EINVAL, "as Windows reports it")
    error.winerror = number
    return error


async def serve_as_on_windows(listener, arrivals):
    """Runs the real accepting code of Windows' loop. Returns the callers that it let in."""

    async def accept(_):
        if not arrivals:
            await asyncio.Future()
        if isinstance(arrival := arrivals.pop(0), OSError):
            raise arrival
        return arrival, "address"

    accepting = partial(proactor.next_caller, accept)
    loop = Mock(is_closed=lambda: False, call_soon=lambda call: call(), _accept_futures={})
    loop._proactor.accept = lambda listener: asyncio.ensure_future(accepting(listener))
    BaseProactorEventLoop._start_serving(loop, Mock(), listener)
    await let_tasks_run()
    return [call.args[0] for call in loop._make_socket_transport.call_args_list]


@pytest.mark.parametrize("reset", [*map(windows_error, (59, 64, 10057)), ConnectionResetError()])
async def test_on_windows_the_listener_outlives_a_reset_connection(reset, caplog):
    with socket.socket() as listener:
        assert await serve_as_on_windows(listener, ["Ann", reset, "Bob"]) == ["Ann", "Bob"]
        assert listener.fileno() != -1
    assert caplog.messages == []


async def test_on_windows_any_other_error_is_waited_out(clock, caplog):
    with socket.socket() as listener:
        arrivals = [windows_error(8), windows_error(8), "Ann"]
        assert await serve_as_on_windows(listener, arrivals) == []
        await clock.advance(20)
        await clock.advance(20)
        assert arrivals == []
    assert caplog.text.count("could not be accepted") == 1


async def test_on_windows_a_closed_listener_is_not_tried_again():
    (listener := socket.socket()).close()
    with pytest.raises(ConnectionAbortedError):
        await proactor.next_caller(Mock(side_effect=ConnectionAbortedError), listener)
