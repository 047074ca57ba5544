"""This computer's own addresses, in the order in which a phone on the Wi-Fi is likely to reach them."""

import socket
from collections.abc import Callable
from ipaddress import ip_address
from typing import Final

import ifaddr

# Adapters of containers, virtual machines and VPNs have addresses that a phone on the Wi-Fi cannot reach.
_VIRTUAL_PREFIXES: Final = ("br-", "bridge", "docker", "ipsec", "ppp", "tap", "tun", "utun", "wg", "zt")
_VM_PREFIXES: Final = ("vbox", "veth", "vir", "vmn", "vmware")
_VIRTUAL_WORDS: Final = ("virtual", "vpn", "tunnel", "wintun")
_VPN_BRANDS: Final = ("mullvad", "nordlynx", "proton", "tailscale", "warp", "wireguard", "zerotier")
_OUTSIDE_ADDRESS: Final = ("203.0.113.1", 9)  # Reserved, so only the default route leads there.


def home_addresses() -> list[str]:
    routed = _default_route()

    def rank(each: tuple[bool, str]) -> tuple[bool, ...]:
        virtual, address = each
        home_like = address.startswith("192.168."), ip_address(address).is_private
        return not virtual, address == routed, *home_like

    found = [
        (_is_virtual(adapter.nice_name, ip.network_prefix), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_usable(ip.ip)
    ]
    return list(dict.fromkeys(address for _, address in sorted(found, key=rank, reverse=True)))


def home_address() -> str | None:
    return next(iter(home_addresses()), None)


def _is_virtual(name: str, prefix: int) -> bool:
    """A VPN can have any name, but is often alone on its network."""
    name = name.lower()
    named = name.startswith(_VIRTUAL_PREFIXES + _VM_PREFIXES)
    return prefix == 32 or named or any(word in name for word in _VIRTUAL_WORDS + _VPN_BRANDS)


def _is_usable(address: str) -> bool:
    """Windows goes on listing the address of an unplugged adapter, though nothing can be bound to it."""
    ip = ip_address(address)
    if ip.is_loopback or ip.is_link_local or ip.is_unspecified:
        return False
    return _local_address(lambda probe: probe.bind((address, 0))) is not None


def _default_route() -> str | None:
    """Connecting a UDP socket only looks up the route. It sends nothing."""
    return _local_address(lambda probe: probe.connect(_OUTSIDE_ADDRESS))


def _local_address(set_up: Callable[[socket.socket], None]) -> str | None:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            set_up(probe)
            return str(probe.getsockname()[0])
    except OSError:
        return None
