"""The adapters and routes here are made up, and no real socket is opened."""

import errno
from unittest.mock import Mock

import pytest
from ifaddr import IP, Adapter

from flashdown.server.reach import networks


@pytest.fixture
def computer(monkeypatch):
    def computer(adapters, routed=None, unplugged=()):
        class Probe(Mock):
            def __enter__(self):
                return self

            def __exit__(self, *_):
                pass

            def bind(self, address):
                if address[0] in unplugged:
                    raise OSError(errno.EADDRNOTAVAIL, "not valid in its context")

            def connect(self, _):
                if not routed:
                    raise OSError(errno.ENETUNREACH, "unreachable")
                self.getsockname.return_value = (routed, 50000)

        def adapter(name, network):
            address, _, prefix = network.partition("/")
            return Adapter(
                name, name, [IP(("fe80::1", 0, 1), 64, name), IP(address, int(prefix or 24), name)]
            )

        monkeypatch.setattr(
            networks, "socket", Mock(socket=lambda *_: Probe(getsockname=Mock(return_value=("", 0))))
        )
        monkeypatch.setattr(
            networks.ifaddr, "get_adapters", lambda: [adapter(*each) for each in adapters.items()]
        )
        return networks.home_addresses()

    return computer


@pytest.mark.parametrize(
    ("adapters", "best"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"VirtualBox Host-Only Adapter": "192.168.56.1", "Intel Wi-Fi": "10.0.0.7"}, "10.0.0.7"),
        ({"utun3": "10.8.0.2", "tailscale0": "100.64.0.1", "en0": "172.20.10.2"}, "172.20.10.2"),
        ({"eth0": "10.0.0.7", "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4"}, None),
    ],
)
def test_with_no_route_out_the_home_address_is_the_likeliest(computer, adapters, best):
    computer(adapters)
    assert networks.home_address() == best


def test_the_default_route_comes_first(computer):
    adapters = {"Ethernet": "192.168.0.5", "Wi-Fi": "10.0.0.7"}
    assert computer(adapters, routed="10.0.0.7") == ["10.0.0.7", "192.168.0.5"]


def test_an_unplugged_adapter_is_left_out(computer):
    assert computer({"Ethernet": "192.168.0.5", "Wi-Fi": "10.0.0.7"}, unplugged=["192.168.0.5"]) == [
        "10.0.0.7"
    ]


@pytest.mark.parametrize(
    ("name", "prefix"),
    [
        ("WireGuard Tunnel", 24),
        ("NordLynx Tunnel", 16),
        ("nordlynx", 16),
        ("Mullvad Tunnel", 24),
        ("Cloudflare WARP Interface Tunnel", 24),
        ("CloudflareWARP", 24),
        ("office", 32),
    ],
)
def test_a_vpn_comes_last_though_it_has_the_default_route(computer, name, prefix):
    adapters = {name: f"10.5.0.2/{prefix}", "Wi-Fi": "10.0.0.7"}
    assert computer(adapters, routed="10.5.0.2") == ["10.0.0.7", "10.5.0.2"]


def test_among_virtual_adapters_the_default_route_comes_first(computer):
    adapters = {"Hyper-V Virtual Ethernet Adapter": "192.168.80.1", "Hyper-V Virtual Ethernet #2": "10.0.0.7"}
    assert computer(adapters, routed="10.0.0.7")[0] == "10.0.0.7"
