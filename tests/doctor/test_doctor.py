"""`doctor` reports what it found, with advice for the system that it is on."""

import asyncio
import ssl
import sys
from contextlib import closing
from ipaddress import IPv4Interface

import pytest

from p2phearts.doctor.advice import Advice, beyond_reach
from p2phearts.doctor.computer import Computer, check_adapters, check_firewall, check_virtual_machine
from p2phearts.doctor.probes import Survey, check_port, check_tls
from p2phearts.net import broadcast, mdns
from p2phearts.net.interfaces import Adapter
from p2phearts.net.listener import bind
from p2phearts.wire.discovery import Beacon
from tests.net.rig import LOOPBACK, PATIENCE, new_signer

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux broadcasts on loopback")


def computer(platform, release="", **answers):
    """Each answer is given by any file or command that has its name in it."""

    def answer(*words):
        return next((text for name, text in answers.items() if name in " ".join(words)), "")

    return Computer(platform, release, answer, answer)


def told(findings):
    return "\n".join(f"{finding.verdict}: {finding.text} {finding.advice}" for finding in findings)


def adapter(name, interface):
    return Adapter(name, IPv4Interface(interface))


@pytest.mark.parametrize(
    ("name", "interface", "words"),
    [
        ("utun3", "10.8.0.2/24", "looks like a VPN"),
        ("corp", "100.64.0.7/32", "looks like a VPN"),
        ("docker0", "172.17.0.1/16", "virtual adapter"),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.0.1/20", "virtual adapter"),
        ("en0", "169.254.3.4/16", "when no router does"),
        ("lo", "127.0.0.1/8", "no IPv4 network"),
    ],
)
def test_an_odd_adapter_is_a_problem_only_without_a_real_one(name, interface, words):
    alone = told(check_adapters([adapter(name, interface)], None))
    assert words in alone
    assert "problem" in alone
    both = told(check_adapters([adapter("wlan0", "192.168.1.20/24"), adapter(name, interface)], None))
    assert "ok: wlan0 has 192.168.1.20, on the subnet 192.168.1.0/24" in both
    assert "problem" not in both


def test_an_interface_that_is_not_there():
    assert "problem: No interface has" in told(check_adapters([adapter("lo", "127.0.0.1/8")], "10.1.1.1"))


WSL = "5.15.167.4-microsoft-standard-WSL2"


@pytest.mark.parametrize(
    ("machine", "words"),
    [
        (computer("linux", WSL, wslinfo="nat"), "problem: This is WSL2 behind NAT"),
        (computer("linux", WSL, wslinfo="mirrored"), "note: This is WSL2, with mirrored"),
        (computer("linux", WSL), "note: This is WSL2, which is behind NAT unless"),
        (computer("linux", sys_vendor="QEMU"), "note: This is a virtual machine (QEMU)"),
        (computer("linux", container="docker"), "note: This is a container"),
        (computer("darwin", sysctl="VirtualMac2,1"), "note: This is a virtual machine"),
        (computer("win32", Model="VMware7,1"), "note: This is a virtual machine (VMware)"),
    ],
)
def test_virtual_machines(machine, words):
    assert words in told(check_virtual_machine(machine, []))


def test_the_address_of_a_virtual_machines_nat():
    plain = computer("linux", sys_vendor="LENOVO", container="none")
    assert told(check_virtual_machine(plain, [adapter("eth0", "10.0.2.16/24")])) == ""
    assert "bridged" in told(check_virtual_machine(plain, [adapter("eth0", "10.0.2.15/24")]))


@pytest.mark.parametrize(
    ("machine", "verdicts", "words"),
    [
        (computer("linux", ufw="ENABLED=yes"), ["note"], "sudo ufw allow 47474/tcp"),
        (computer("linux", firewalld="active"), ["note"], "--add-port=47473/udp"),
        (computer("linux", ufw="ENABLED=no", firewalld="inactive"), ["untested"], "5353/udp"),
        (computer("darwin", socketfilterfw="(State = 0)"), ["ok"], "is off"),
        (computer("darwin", socketfilterfw="(State = 1)"), ["note"], "System Settings"),
        (computer("darwin", socketfilterfw="(State = 2)"), ["problem"], "blocks all"),
        (computer("darwin"), ["untested"], "System Settings"),
        (
            computer("win32", Category="Private\nPublic", Enabled="True"),
            ["problem", "note"],
            "mark it Private",
        ),
        (computer("win32", Category="Private", Enabled="False\nFalse"), ["ok", "ok"], "is off"),
        (computer("win32"), ["untested", "untested"], "Windows Security"),
    ],
)
def test_firewalls(machine, verdicts, words):
    findings = list(check_firewall(machine, Advice(machine.platform)))
    assert [finding.verdict for finding in findings] == verdicts
    assert words in told(findings)


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_advice_is_for_one_system_and_claims_nothing(platform):
    advice = Advice(platform).no_echo + told(beyond_reach(platform))
    signs = {"linux": "47473/udp", "darwin": "Local Network", "win32": "Windows Security"}
    assert [system for system, sign in signs.items() if sign in advice] == [platform]
    assert {finding.verdict for finding in beyond_reach(platform)} == {"untested"}


def test_what_cannot_be_read_or_run_gives_nothing(tmp_path):
    assert Computer().read(str(tmp_path / "missing")) == Computer().ask(str(tmp_path / "missing")) == ""


async def test_tls_with_and_without_ed25519(monkeypatch):
    def refuse(*_, **__):
        raise ssl.SSLError

    assert (await check_tls()).verdict == "ok"
    monkeypatch.setattr(ssl.SSLContext, "load_cert_chain", refuse)
    assert "problem: This Python's TLS library" in told([await check_tls()])


def test_a_port_in_use_and_free():
    with closing(bind(LOOPBACK, 0, or_any=False)) as taken:
        port = taken.getsockname()[1]
        assert "in use" in check_port(LOOPBACK, port).text
    assert check_port(LOOPBACK, port).verdict == "ok"


@linux
async def test_a_survey_hears_itself_a_live_table_and_a_shut_one(station):
    ann, survey = station().host(), Survey(LOOPBACK, Advice("linux"))
    with closing(bind(LOOPBACK, 0, or_any=False)) as gone:
        shut = Beacon(1, ann.table, new_signer().key, gone.getsockname()[1])
    answering = asyncio.create_task(broadcast.answer(shut, IPv4Interface("127.0.0.1/8")))
    wanted = [
        f"ok: 'Kitchen' at {LOOPBACK}:{ann.address.port} was heard of by multicast and broadcast",
        f"{shut.port} was heard of by broadcast, but its port does not answer: the connection was refused",
        "ok: This computer's own multicast",
        "ok: This computer's own broadcast",
    ]
    report = ""
    async with asyncio.timeout(PATIENCE):
        while not all(words in report for words in wanted):
            await survey.listen(0.5)
            report = told([*survey.echoes(), *await survey.tables()])
    answering.cancel()
    await asyncio.wait([answering])


async def test_ways_that_are_shut_are_problems(monkeypatch):
    def forbidden(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(mdns, "responder", forbidden)
    monkeypatch.setattr(broadcast, "seek", forbidden)
    survey = Survey(LOOPBACK, Advice("darwin"))
    await survey.listen(0)
    assert [finding.verdict for finding in survey.echoes()] == ["problem", "problem"]
    assert "failed: Permission denied. Allow your terminal" in told(survey.echoes())
    assert "No table was heard of" in told(await survey.tables())
