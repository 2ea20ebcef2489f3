"""An unplugged port, a VPN, a bridge and a firewall, each made for real on a private LAN."""

import asyncio
import ctypes
import json
import secrets
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from zeroconf import DNSAddress, DNSIncoming, DNSOutgoing, DNSQuestion

from p2phearts.net import mdns
from p2phearts.net.discovery import Discovery
from p2phearts.net.interfaces import in_use, to_tell
from p2phearts.tasks import beside
from p2phearts.wire.discovery import Beacon
from tests.e2e.program import PYTHON

ROOT = Path(__file__).parents[2]
LAN = str(ROOT / "tools" / "lan")
ADAPTERS = """
link add eth0 type veth peer name unplugged
address add 192.168.0.9/24 dev eth0
link set eth0 up
link add eth1 type veth peer name down
address add 192.168.5.5/24 dev eth1
link add docker0 type veth peer name wg0
address add 172.17.0.1/16 dev docker0
address add 10.8.0.2/24 dev wg0
link set docker0 up
link set wg0 up
link add eth2 type veth peer name eth3
address add 169.254.3.3/16 dev eth2
address add 192.168.7.7/24 dev eth3
link set eth2 up
link set eth3 up
route add default via 10.77.0.254
"""
DROP_ALL = "nft 'add table own; add chain own out { type filter hook output priority 0; policy drop; }'"


@pytest.fixture(scope="module", autouse=True)
def _needs_a_lan():
    if sys.platform != "linux" or subprocess.run([LAN, "run", "1", "true"], capture_output=True).returncode:
        pytest.skip("tools/lan cannot make a LAN here")


@pytest.mark.parametrize(("rule", "words"), [(DROP_ALL, "firewall or VPN"), ("true", "cannot be reached")])
def test_a_call_that_the_firewall_drops_is_told_from_a_silent_computer(tmp_path, rule, words):
    join = [*PYTHON, "join", "10.77.0.2", "--json", "--wait", "3", "--home", tmp_path]
    # With its hardware address known, the unplugged computer brings no error either.
    silent = "ip neighbour add 10.77.0.2 lladdr 02:00:00:00:00:01 dev lan0"
    command = [LAN, "run", "1", LAN, "on", "1", "sh", "-c", f'{silent} && {rule} && exec "$@"', "-", *join]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert (ended.returncode, ended.stderr.count("\n"), words in ended.stderr) == (1, 1, True), ended.stderr


def test_friends_get_the_usable_addresses_and_mdns_only_that_of_their_own_network():
    command = [LAN, "run", "2", LAN, "on", "1", sys.executable, "-m", "tests.net.test_real_adapters"]
    told, answers = json.loads(subprocess.check_output(command, cwd=ROOT, timeout=120))
    assert told == ["10.77.0.1", "192.168.7.7", "10.8.0.2", "172.17.0.1"]
    assert answers == [["10.77.0.1"]] * 8


async def on_the_lan():
    async def answers():
        """Each question comes from a new port, since that is what Linux picks a socket by."""
        question, heard = DNSOutgoing(0), []
        question.add_question(DNSQuestion(mdns.SERVICE, 12, 1))
        while len(heard) < 8:
            # zeroconf ignores a packet that it has just seen, so each has an id of its own.
            packet = secrets.token_bytes(2) + question.packets()[0][2:]
            if answer := await asyncio.to_thread(ask_from_another_host, packet):
                records = DNSIncoming(answer).answers()
                heard.append(
                    [socket.inet_ntoa(one.address) for one in records if isinstance(one, DNSAddress)]
                )
        return heard

    while len(in_use(None)) < 5:  # noqa: ASYNC110 - the kernel reports a new link as running a moment later
        await asyncio.sleep(0.05)
    peer = Discovery(None, lambda *_: None)
    peer.beacon = Beacon(3, bytes(16), bytes(32), 47474)
    return [one.host for one in to_tell(in_use(None))], await beside(answers(), peer.run())


def ask_from_another_host(packet):
    def ask():
        with Path("/run/netns/host2").open() as namespace:
            assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock, suppress(TimeoutError):
            sock.settimeout(0.3)
            sock.bind(("10.77.0.2", 0))
            sock.sendto(packet, ("224.0.0.251", 5353))
            return sock.recv(9000)

    with ThreadPoolExecutor(1) as thread:  # Only that thread moves to the other host.
        return thread.submit(ask).result()


if __name__ == "__main__":
    subprocess.run(["ip", "-batch", "-"], input=ADAPTERS, text=True, check=True)
    print(json.dumps(asyncio.run(on_the_lan())))
