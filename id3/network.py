"""The addresses at which other devices can reach this computer, read from its own interfaces."""

import ipaddress
import re
import socket

import psutil

VIRTUAL = re.compile(
    r"docker|br-|veth|virbr|vmnet|vmware|virtualbox|vbox|wsl|tun|tap|tailscale|zt", re.IGNORECASE
)


def local_addresses() -> list[str]:
    """The likeliest first: real adapters before virtual ones."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (bool(VIRTUAL.search(name)), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET and not is_own_only(each.address)
    ]
    return [address for _, address in sorted(found, key=lambda pair: pair[0])]


def is_own_only(host: str) -> bool:
    """Whether a host name or address means something only on this computer."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_link_local or address.is_unspecified
