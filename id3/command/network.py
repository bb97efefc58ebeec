"""The addresses at which other devices can reach this computer, read from its own interfaces."""

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Interface, ip_address, ip_network

import psutil

PROXY_RANGE = ip_network("198.18.0.0/15")  # Reserved for tests, and taken by Clash, Surge and their kind.
WINDOWS_HOTSPOT = "192.168.137.1"

# Windows calls many a virtual adapter just 以太网 2 or 本地连接. Then its hardware address names the maker.
INNER_NAMES = re.compile(
    r"^(docker|virbr|br-[0-9a-f]{12})|vmnet|vbox|virtualbox|wsl|default switch|默认交换机"
)
INNER_MAKERS = ("0a:00:27", "00:50:56:c0")  # VirtualBox and VMware, on the host's side.
VIRTUAL_NAMES = re.compile(
    r"^(br|veth|vnic|zt|wg|ppp)|tun|tap|vpn|tailscale|zerotier|hamachi|bluetooth|loopback|蓝牙|虚拟|环回"
)
VIRTUAL_MAKERS = ("00:ff", "00:15:5d", "02:00:4c")  # The TAP driver of VPNs, Hyper-V, Windows' loopback.


@dataclass(frozen=True)
class Adapter:
    name: str
    hardware: str
    address: IPv4Interface

    @property
    def is_inner(self) -> bool:
        """Whether it leads only to a proxy or a virtual machine inside this computer."""
        return (
            is_own_only(str(self.address.ip))
            or self.address.ip in PROXY_RANGE
            or bool(INNER_NAMES.search(self.name))
            or self.hardware.startswith(INNER_MAKERS)
        )

    @property
    def seems_virtual(self) -> bool:
        """A VPN or a bridge, most likely. It can still be the class's network, so it is offered, but last."""
        is_tunnel = not self.hardware.strip("0:") or self.address.network.num_addresses <= 4
        return is_tunnel or bool(VIRTUAL_NAMES.search(self.name)) or self.hardware.startswith(VIRTUAL_MAKERS)


def adapters() -> list[Adapter]:
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = []
    for name, addresses in psutil.net_if_addrs().items():
        hardware = next((each.address for each in addresses if each.family == psutil.AF_LINK), "")
        hardware = hardware.lower().replace("-", ":")
        found += [
            Adapter(name.lower(), hardware, IPv4Interface(f"{each.address}/{each.netmask or 24}"))
            for each in addresses
            if name in up and each.family == socket.AF_INET
        ]
    return found


def local_addresses() -> list[str]:
    """The likeliest first: a hotspot, which a teacher starts for the class, then real adapters, then the rest."""
    outer = [each for each in adapters() if not each.is_inner]
    outer.sort(key=lambda each: (each.seems_virtual, str(each.address.ip) != WINDOWS_HOTSPOT))
    return [str(each.address.ip) for each in outer]


def is_own_only(host: str) -> bool:
    """Whether a host name or address means something only on this computer."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_link_local or address.is_unspecified
