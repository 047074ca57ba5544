import errno
import socket
from unittest.mock import Mock

import pytest

from flashdown.server import listening
from flashdown.server.listening import ListenError, listen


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
