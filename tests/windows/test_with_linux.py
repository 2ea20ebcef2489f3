"""Windows, under Wine, at one table with Linux and a browser."""

import socket
from urllib.parse import urlsplit

import pytest

from tests.page.faults import LOST_LINK
from tests.page.person import Person, play_until
from tests.page.phone import STILL
from tests.page.terminal import Log
from tests.page.test_mishaps import SEARCHING
from tests.system.callers import reset

pytestmark = pytest.mark.browser

NAME = "Zoë 李 😀"


def pester(address, port):
    for number in range(100):
        caller = socket.create_connection((address, port), timeout=30)
        caller.sendall([b"", b"\x16\x03\x01", b"GET / HTTP/1.1\r\n"][number % 3])
        reset(caller)


def test_a_host_that_is_pestered_and_killed_plays_a_whole_game(windows, new_computer, new_phone):
    host = windows.host("--name", NAME, "--open", "--phones", "--autoplay", "--players", 3, "--bots", "hard")
    url = host.expect("phones")["url"]
    for port in (windows.table["port"], urlsplit(url).port):
        pester(windows.place.address, port)

    # With no address given, it has to be found.
    linux = new_computer()
    ben = linux.start("join", "--name", "Ben", "--autoplay", "easy")
    ben.expect("seated")
    cleo = Person("Cleo", new_phone(**STILL))
    cleo.joins(url)
    cleo.browser.tolerate(LOST_LINK)
    play_until(lambda: len(cleo.played) == 4, cleo)

    before = cleo.sees(asked="play")
    host.kill()
    assert host.wait()[1] == ""
    cleo.reads(SEARCHING)
    host = windows.start("resume", "--autoplay")
    assert host.expect("phones")["url"] == url
    cleo.reads(SEARCHING, gone=True)
    cleo.sees(asked="play", cards=before.cards, trick=before.trick)
    play_until(lambda: cleo.look().stage == "sheet", cleo)

    here, there = host.expect("over"), ben.expect("over")
    names = [seat["name"] for seat in ben.told("seated")[-1]["seats"]]
    assert (names[0], here["totals"]) == (NAME, there["totals"])
    assert cleo.totals() == dict(zip(names, here["totals"], strict=True))
    assert (len(ben.told("dealt")), ben.told("voided")) == (1, [])
    # Each system checks the record that the other wrote.
    (record,) = windows.home.glob("records/*.hearts")
    for verdict in (linux.report("verify", record), windows.report("verify", there["record"])):
        assert (verdict["ok"], verdict["totals"]) == (True, here["totals"])
    assert NAME.encode() in windows.output("games")


def test_a_guest_finds_the_table_and_plays_from_its_own_browser(windows, new_computer, new_phone):
    host = new_computer().host("--name", "Ann", "--open", "--autoplay", "easy", "--players", 2)
    program = windows.terminal(Log, "Ben", "join", "--browser", env={"BROWSER": "cmd /c echo %s"})
    ben = Person("Ben", new_phone((1280, 800), touch=False, on=windows, **STILL))
    ben.browser.open(program.finds(r"Your seat is at (http://127\.0\.0\.1:\S+)\s")[1])

    play_until(lambda: ben.look().stage == "sheet", ben)

    assert sorted(ben.totals().values()) == sorted(host.expect("over")["totals"])
    assert [told["card"] for told in host.told("played") if told["seat"] == 1] == ben.played
