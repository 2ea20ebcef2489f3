"""Choosing interfaces, and reading typed addresses."""

import socket
from contextlib import closing

import ifaddr
import pytest

from p2phearts.net.errors import NetworkError
from p2phearts.net.interfaces import interfaces, parse_address, require_interface
from p2phearts.net.listener import bind
from p2phearts.net.names import look_up


def pretend(monkeypatch, **addresses):
    made = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)


def hosts(only=None):
    return [str(interface.ip) for interface in interfaces(only)]


def test_the_real_network_comes_first_among_many_virtual_ones(monkeypatch):
    bridges = {f"br-{number}": f"172.{number}.0.1" for number in range(17, 30)}
    pretend(monkeypatch, lo="127.0.0.1", **bridges, tun0="10.8.0.2", eth0="169.254.1.1", wlan0="192.168.1.20")
    assert hosts()[:4] == ["192.168.1.20", "169.254.1.1", "10.8.0.2", "172.17.0.1"]
    assert len(hosts()) == 8
    assert hosts("127.0.0.1") == ["127.0.0.1"]


def test_loopback_serves_when_there_is_nothing_else(monkeypatch):
    pretend(monkeypatch, lo="127.0.0.1")
    assert hosts() == ["127.0.0.1"]
    with pytest.raises(NetworkError, match=r"no interface with the address 10\.1\.1\.1.*127\.0\.0\.1"):
        require_interface("10.1.1.1")


def test_a_taken_port_is_an_error_only_if_it_was_asked_for():
    with closing(bind("127.0.0.1", 0, or_any=False)) as first:
        port = first.getsockname()[1]
        with closing(bind("127.0.0.1", port, or_any=True)) as second:
            assert second.getsockname()[1] != port
        with pytest.raises(NetworkError, match=f"Port {port} is in use"):
            bind("127.0.0.1", port, or_any=False)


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
