"""Real processes on a throw-away LAN, short of files or of time to answer. It prints what it measured.

tools/lan run 4 python -m benchmarks.socket_drills [DRILL ...]
"""

import json
import resource
import signal
import subprocess
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks.drills import Table, drill, lan, run

LONG_GAME = ["--rules", "standard", "--to", 1000]
MACOS_FILES = 256


def _ip(*commands, host=None):
    where = ["-n", f"host{host}"] if host else []
    subprocess.run(["ip", *where, "-batch", "-"], input="\n".join(commands), text=True, check=True)


def _give_eight_addresses(host):
    """The others' calls to the seven new ones go to a router that never answers."""
    for number in range(7):
        _ip(
            f"link add br-{number} type veth peer name idle{number}",
            f"address add 172.{16 + host}.{number}.1/24 dev br-{number}",
            f"link set br-{number} up",
            f"link set idle{number} up",
            host=host,
        )
    router = "10.77.0.253"
    _ip(f"neigh add {router} lladdr 02:00:00:00:00:01 dev lan0", f"route add default via {router}", host=host)


def _bring_a_phone(url, name):
    site, _, key = url.partition("/#")
    body = json.dumps({"key": key, "name": name}).encode()
    request = Request(f"{site}/api/enter", body, {"Content-Type": "application/json"})
    build_opener(ProxyHandler({})).open(request).close()


def _watch(pid, seconds):
    """The most files that were open, and the share of a core that was used."""

    def ticks():
        return sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]))

    before, most, end = ticks(), 0, time.monotonic() + seconds
    while time.monotonic() < end:
        most = max(most, len(list(Path(f"/proc/{pid}/fd").iterdir())))
        time.sleep(0.1)
    return most, (ticks() - before) / seconds


@drill
def frozen_host():
    with Table(4, LONG_GAME) as table:
        table.into_a_hand(0)
        table[0].process.send_signal(signal.SIGSTOP)
        time.sleep(20)
        queued = subprocess.check_output(["lan", "on", "1", "ss", "-Hltn", "sport", "47474"]).split()[1]
        table[0].process.send_signal(signal.SIGCONT)
        wait = table.seconds_until_all_play_again()
        yield f"after 20 s, {int(queued)} calls are queued, and all play again after {wait:.1f} s"


@drill
def few_files():
    _ip("address replace 10.77.0.254/24 dev switch")
    for host in range(1, 5):
        _give_eight_addresses(host)
    with Table(4, LONG_GAME, ["--phones"]) as table:
        pid = table[0].process.pid
        resource.prlimit(pid, resource.RLIMIT_NOFILE, (MACOS_FILES, MACOS_FILES))
        table.into_a_hand(0)
        for phones in (0, 8):
            for number in range(phones):
                _bring_a_phone(table.told(0, "phones")[-1]["url"], f"Phone {number}")
            time.sleep(2 * phones)
            lan("cut", 1)
            most, load = _watch(pid, 20)
            lan("heal")
            wait = table.seconds_until_all_play_again()
            yield f"{phones} phones: {most} files, {load:.0f}% of a core, play again after {wait:.1f} s"

        lan("cut", 1)
        time.sleep(3)
        resource.prlimit(pid, resource.RLIMIT_NOFILE, (3, MACOS_FILES))
        lan("heal")
        _, load = _watch(pid, 10)
        resource.prlimit(pid, resource.RLIMIT_NOFILE, (MACOS_FILES, MACOS_FILES))
        wait = table.seconds_until_all_play_again()
        lines = sum("Too many files" in told["text"] for told in table.told(0, "notice"))
        yield f"no file to spare: told {lines} time, {load:.0f}% of a core, play again after {wait:.1f} s"


if __name__ == "__main__":
    run(__doc__)
