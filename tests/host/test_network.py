"""Which address a class is given, on computers with the adapters that teachers have."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from id3.command.network import local_addresses

CARD = "A4-B1-C1-12-34-56"
WIFI = ("WLAN", CARD, "10.21.3.7", "255.255.0.0")
INNER = [
    ("Clash", "", "198.18.0.1", "255.255.0.0"),
    ("Meta", "", "198.18.0.1", "255.255.255.252"),
    ("以太网 3", CARD, "198.19.255.1", "255.255.255.0"),
    ("以太网 2", "0A-00-27-00-00-0C", "192.168.56.1", "255.255.255.0"),
    ("以太网 4", "00-50-56-C0-00-08", "192.168.80.1", "255.255.255.0"),
    ("VMware Network Adapter VMnet8", CARD, "192.168.80.1", "255.255.255.0"),
    ("vEthernet (WSL (Hyper-V firewall))", "00-15-5D-01-02-03", "172.20.0.1", "255.255.240.0"),
    ("vEthernet (默认交换机)", "00-15-5D-01-02-03", "172.28.0.1", "255.255.240.0"),
    ("docker0", "02:42:ac:11:00:01", "172.17.0.1", "255.255.0.0"),
    ("br-3f2a9c1d77e0", "7a:42:ac:11:00:01", "172.18.0.1", "255.255.0.0"),
    ("Loopback Pseudo-Interface 1", "", "127.0.0.1", "255.0.0.0"),
    ("本地连接* 1", CARD, "169.254.3.4", "255.255.0.0"),
]
DOUBTFUL = [
    ("本地连接", "00-FF-3A-11-22-33", "10.8.0.6", "255.255.255.0"),
    ("以太网 5", CARD, "172.19.0.1", "255.255.255.252"),
    ("学校", "", "10.66.0.2", "255.255.255.0"),
    ("宽带连接", "", "100.70.1.2", "255.255.255.255"),
    ("蓝牙网络连接", CARD, "192.168.44.2", "255.255.255.0"),
    ("虚拟网卡", CARD, "10.9.0.2", "255.255.255.0"),
    ("Radmin VPN", "02-50-11-22-33-44", "26.1.2.3", "255.0.0.0"),
    ("vEthernet (外部)", CARD, "192.168.1.9", "255.255.255.0"),
    ("utun4", "", "100.101.1.2", None),
    ("bridge100", "3e:22:fb:11:22:64", "192.168.64.1", "255.255.255.0"),
]
REAL = [
    ("以太网", CARD, "192.168.1.5", "255.255.255.0"),
    ("以太网 2", CARD, "100.64.8.9", "255.255.192.0"),
    ("本地连接", CARD, "202.113.5.6", "255.255.255.128"),
    ("无线网络连接", CARD, "198.20.0.5", "255.255.255.0"),
    ("Wi-Fi", "0A-11-27-00-00-0C", "172.20.10.2", "255.255.255.240"),  # On an iPhone's hotspot.
    ("Ethernet0", "00-50-56-8A-00-08", "10.0.0.8", "255.255.255.0"),  # A school's server, itself a guest.
    ("en0", "3c:22:fb:11:22:33", "172.17.4.5", "255.255.0.0"),
    ("wlp3s0", "3c:22:fb:11:22:33", "192.168.0.4", "255.255.255.0"),
]


@pytest.fixture
def addresses_with(monkeypatch):
    def pretend(*adapters, down=()):
        listed = {
            name: [
                *([SimpleNamespace(family=psutil.AF_LINK, address=hardware)] if hardware else []),
                SimpleNamespace(family=socket.AF_INET, address=address, netmask=mask),
                SimpleNamespace(family=socket.AF_INET6, address="fe80::1", netmask=None),
            ]
            for name, hardware, address, mask in adapters
        }
        states = {name: SimpleNamespace(isup=name not in down) for name in listed}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        return local_addresses()

    return pretend


@pytest.mark.parametrize("adapter", INNER)
def test_an_adapter_that_leads_inwards_is_never_offered(addresses_with, adapter):
    assert addresses_with(adapter) == []


@pytest.mark.parametrize("adapter", DOUBTFUL)
def test_a_vpn_or_a_bridge_comes_last(addresses_with, adapter):
    assert addresses_with(adapter, WIFI) == [WIFI[2], adapter[2]]


@pytest.mark.parametrize("adapter", REAL)
def test_a_real_adapter_keeps_its_place(addresses_with, adapter):
    assert addresses_with(adapter, WIFI) == [adapter[2], WIFI[2]]


def test_a_hotspot_comes_first_while_it_is_on(addresses_with):
    hotspot = ("本地连接* 10", "A6-B1-C1-12-34-56", "192.168.137.1", "255.255.255.0")
    assert addresses_with(WIFI, hotspot) == [hotspot[2], WIFI[2]]
    assert addresses_with(WIFI, hotspot, down=[hotspot[0]]) == [WIFI[2]]
