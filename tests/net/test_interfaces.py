"""Choosing interfaces, and reading typed addresses."""

import socket
from ipaddress import IPv4Interface

import pytest

from p2phearts.net.errors import NetworkError
from p2phearts.net.interfaces import Adapter, adapters, in_use, parse_address, require_interface, to_tell
from p2phearts.net.names import look_up
from p2phearts.system.adapters import is_connected
from tests.net.rig import pretend

pytestmark = pytest.mark.system


def hosts(only=None):
    return [adapter.host for adapter in to_tell(in_use(only))]


def test_the_real_network_comes_first_among_many_virtual_ones(monkeypatch):
    bridges = {f"br-{number}": f"172.{number}.0.1" for number in range(17, 30)}
    pretend(monkeypatch, lo="127.0.0.1", **bridges, tun0="10.8.0.2", eth0="169.254.1.1", wlan0="192.168.1.20")
    assert hosts()[:3] == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]
    assert len(in_use(None)) == 8
    assert hosts("127.0.0.1") == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("computer", "told"),
    [
        ({"eth0": "192.168.0.9", "wlan0": "10.0.0.7", "unplugged": ["eth0"]}, ["10.0.0.7"]),
        ({"eth0": "192.168.0.9", "wlan0": "10.0.0.7", "default": "10.0.0.7"}, ["10.0.0.7", "192.168.0.9"]),
        ({"tun0": "10.8.0.2", "en0": "10.0.0.7", "default": "10.8.0.2"}, ["10.0.0.7", "10.8.0.2"]),
        ({"docker0": "172.17.0.1", "eth0": "169.254.1.1"}, ["169.254.1.1", "172.17.0.1"]),
        ({"eth1": "10.1.0.1", "br-lan": "10.0.0.7", "default": "10.0.0.7"}, ["10.0.0.7", "10.1.0.1"]),
        ({"lo": "127.0.0.1", "eth0": "192.168.0.9", "unplugged": ["eth0"]}, ["127.0.0.1"]),
        ({"eth0": "0.0.0.0", "wlan0": "10.0.0.7"}, ["10.0.0.7"]),
    ],
    ids=["unplugged", "default route", "VPN", "direct cable", "own bridge", "offline", "no lease"],
)
def test_the_addresses_to_tell_friends(monkeypatch, computer, told):
    pretend(monkeypatch, **computer)
    assert hosts() == told


def test_a_direct_cable_is_played_on_though_it_is_not_told(monkeypatch):
    pretend(monkeypatch, eth0="169.254.1.1", wlan0="192.168.1.20")
    assert [adapter.host for adapter in in_use(None)] == ["192.168.1.20", "169.254.1.1"]


@pytest.mark.parametrize(
    ("name", "model", "label"),
    [
        ("WLAN", "Intel(R) Wi-Fi 6 AX201 160MHz", "WLAN"),
        ("Ethernet 2", "VirtualBox Host-Only Ethernet Adapter", "virtual machines"),
        ("vEthernet (WSL)", "Virtueller Ethernet-Adapter", "virtual machines"),
        ("LAN 10", "Microsoft Wi-Fi Direct Virtual Adapter #2", "LAN 10"),
        ("Ethernet 3", "TAP-Windows Adapter V9", "VPN"),
        ("Office", "WireGuard Tunnel", "VPN"),
    ],
)
def test_windows_adapters_are_known_by_name_or_model(name, model, label):
    assert Adapter(name, IPv4Interface("192.168.56.1/24"), model).label == label


def test_the_system_is_asked_whether_an_adapter_is_connected():
    assert [adapter.connected for adapter in adapters("127.0.0.1")] == [True]
    assert is_connected("no such thing", 0xFFFFF)


def test_loopback_serves_when_there_is_nothing_else(monkeypatch):
    pretend(monkeypatch, lo="127.0.0.1")
    assert hosts() == ["127.0.0.1"]
    with pytest.raises(NetworkError, match=r"no interface with the address 10\.1\.1\.1.*127\.0\.0\.1"):
        require_interface("10.1.1.1")


@pytest.mark.parametrize(
    ("typed", "read"),
    [("192.168.1.20", ("192.168.1.20", 47474)), (" pc.local:9 ", ("pc.local", 9))],
)
def test_addresses(typed, read):
    assert parse_address(typed) == read


@pytest.mark.parametrize(
    "typed", ["", "192.168.1", "192.168.1.256", "1.2.3.4:0", "pc:65536", "pc:", "a b", "::1"]
)
def test_what_is_no_address(typed):
    with pytest.raises(NetworkError):
        parse_address(typed)


async def test_no_name_server_is_asked_from_loopback(monkeypatch):
    monkeypatch.setattr(socket, "gethostbyname_ex", lambda name: (name, [], ["192.168.1.20"]))
    assert await look_up("pc", None) == ["192.168.1.20"]
    assert await look_up("pc", "127.0.0.1") == []
    assert await look_up("localhost", "127.0.0.1") == ["127.0.0.1"]
