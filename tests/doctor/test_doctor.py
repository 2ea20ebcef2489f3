"""`doctor` reports what it found, with advice for the system that it is on."""

import asyncio
import errno
import ssl
import sys
from contextlib import closing
from ipaddress import IPv4Interface
from pathlib import Path

import pytest

from p2phearts.doctor.advice import Advice, beyond_reach
from p2phearts.doctor.computer import check_adapters, check_virtual_machine
from p2phearts.doctor.firewalls import check_firewall
from p2phearts.doctor.probes import Survey, check_port, check_tls
from p2phearts.net import broadcast, mdns
from p2phearts.net.interfaces import Adapter, in_use
from p2phearts.net.ports import bind
from p2phearts.system import sockets
from p2phearts.system.computer import Computer
from p2phearts.system.firewall import blocks_this_program
from p2phearts.wire.discovery import Beacon
from tests.net.rig import LOOPBACK, PATIENCE, new_signer

pytestmark = pytest.mark.system
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux broadcasts on loopback")


def computer(platform, release="", rules=(), program="", **answers):
    """Each answer is given by any file or command that has its name in it."""

    def answer(*words):
        return next((text for name, text in answers.items() if name in " ".join(words)), "")

    return Computer(platform, release, answer, answer, lambda: list(rules), lambda: program)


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


def test_idle_ports_are_passed_over_unless_they_are_asked_for():
    unplugged = Adapter("Ethernet", IPv4Interface("192.168.0.9/24"), connected=False)
    idle = [adapter(f"Local Area Connection* {number}", f"169.254.{number}.7/16") for number in (1, 2)]
    findings = check_adapters([adapter("Wi-Fi", "192.168.1.20/24"), unplugged, *idle], None)
    assert [finding.text.split()[0] for finding in findings] == ["Wi-Fi"]
    assert "no IPv4 network" in told(check_adapters([unplugged], None))
    assert "but is not connected" in told(check_adapters([unplugged], "192.168.0.9"))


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
            computer("win32", Category="Private\nPublic", FwPolicy2="6"),
            ["problem", "note"],
            "mark it Private",
        ),
        (computer("win32", Category="Private", FwPolicy2="0"), ["ok", "ok"], "is off"),
        (computer("win32"), ["untested", "untested"], "Windows Security"),
    ],
)
def test_firewalls(machine, verdicts, words):
    findings = list(check_firewall(machine, Advice(machine.platform)))
    assert [finding.verdict for finding in findings] == verdicts
    assert words in told(findings)


EXE = r"C:\Users\Zoë\Downloads\p2phearts.exe"


def rule(action, *more, app=EXE, active="TRUE", way="In", protocol=6):
    fields = (f"Action={action}", f"Active={active}", f"Dir={way}", f"Protocol={protocol}", *more)
    return "|".join(("v2.10", *fields, f"App={app.lower()}", "Name=Eingehend", ""))


@pytest.mark.parametrize(
    ("rules", "profiles", "verdict"),
    [
        ([rule("Block", "Profile=Private")], "2", "problem"),
        ([rule("Allow"), rule("Block", "Profile=Private", "Profile=Public")], "4", "problem"),
        ([rule("Block", app=r"%HEARTS%\p2phearts.exe")], "2", "problem"),
        ([rule("Allow", "Profile=Private"), rule("Block", "Profile=Public")], "2", "ok"),
        ([rule("Allow", "Profile=Public")], "2", "note"),
        ([rule("Block")], "0", "ok"),
        ([rule("Block", active="FALSE"), rule("Block", way="Out"), rule("Block", protocol=17)], "2", "note"),
        ([rule("Block", app=r"C:\Other\p2phearts.exe"), "", "v2.10|App|=|"], "2", "note"),
    ],
)
def test_a_windows_rule_counts_if_it_is_for_this_program_on_this_network(
    monkeypatch, rules, profiles, verdict
):
    monkeypatch.setenv("HEARTS", r"C:\Users\Zoë\Downloads")
    monkeypatch.setenv("hearts", r"C:\Users\Zoë\Downloads")
    machine = computer("win32", rules=rules, program=EXE, Category="Private", FwPolicy2=profiles)
    _, finding = check_firewall(machine, Advice("win32"))
    assert finding.verdict == verdict
    assert (EXE in finding.text) == blocks_this_program(machine) == (verdict == "problem")


APPS = """Total number of apps = 3
1 : /Users/zoe/My Games/p2phearts
             (Block incoming connections)
2 :  /Library/Frameworks/Python.framework/Versions/3.13/Resources/Python.app
 \t ( Block incoming connections )

3 : /usr/bin/python3
             (Allow incoming connections)
"""


@pytest.mark.parametrize(
    ("program", "verdict"),
    [
        ("/Users/zoe/My Games/p2phearts", "problem"),
        (
            "/Library/Frameworks/Python.framework/Versions/3.13/Resources/Python.app/Contents/MacOS/Python",
            "problem",
        ),
        ("/usr/bin/python3", "ok"),
        ("/Users/zoe/My Games/p2phearts-2", "note"),
    ],
)
def test_the_macos_firewalls_list(program, verdict):
    machine = computer("darwin", program=program, getglobalstate="(State = 1)", listapps=APPS)
    assert [finding.verdict for finding in check_firewall(machine, Advice("darwin"))] == [verdict]
    assert blocks_this_program(machine) == (verdict == "problem")


def test_this_program_is_a_file_that_exists():
    assert Path(Computer().program()).is_file()


@pytest.mark.parametrize(
    ("number", "on_a_mac", "words"),
    [
        (errno.EHOSTUNREACH, True, "problem: macOS denies this program the local network"),
        (errno.EHOSTUNREACH, False, "broadcast on UDP port 47473 failed"),
        (errno.EPERM, False, "problem: This computer forbids the game to send on wlan0"),
        (10013, False, "problem: This computer forbids the game to send on wlan0"),
    ],
)
async def test_a_denial_is_named(monkeypatch, number, on_a_mac, words):
    def denied(*_, **__):
        raise OSError(number, "No")

    monkeypatch.setattr(sockets, "HAS_LOCAL_NETWORK_PERMISSION", on_a_mac)
    for module, name in ((mdns, "responder"), (broadcast, "seek"), (broadcast, "answer")):
        monkeypatch.setattr(module, name, denied)
    survey = Survey([adapter("wlan0", "192.168.1.20/24")], None, Advice("darwin" if on_a_mac else "linux"))
    await survey.listen(0)
    assert words in told(survey.echoes())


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
    ann, survey = station().host(), Survey(in_use(LOOPBACK), LOOPBACK, Advice("linux"))
    with closing(bind(LOOPBACK, 0, or_any=False)) as gone:
        shut = Beacon(1, ann.table, new_signer().key, gone.getsockname()[1])
    answering = asyncio.create_task(broadcast.answer(lambda: [shut], *in_use(LOOPBACK)))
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
    def forbidden(*_, **__):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(mdns, "responder", forbidden)
    monkeypatch.setattr(broadcast, "seek", forbidden)
    survey = Survey(in_use(LOOPBACK), LOOPBACK, Advice("darwin"))
    await survey.listen(0)
    assert [finding.verdict for finding in survey.echoes()] == ["problem", "problem"]
    assert "failed: this computer forbids it. In System Settings" in told(survey.echoes())
    assert "No table was heard of" in told(await survey.tables())
