"""Two computers that have only the built program, a `hard` bot and a phone, on a private LAN."""

import re
from pathlib import Path

import pytest

from tests.built.download import output, verified
from tests.page.person import Person, play_until
from tests.page.phone import STILL
from tests.page.waiting import until

pytestmark = pytest.mark.browser


def pythons_in(program):
    """The files of any Python that a running program has loaded."""
    mapped = re.findall(r" (/.*)", Path(f"/proc/{program.process.pid}/maps").read_text(encoding="utf-8"))
    return {Path(file) for file in mapped if re.search(r"python|\.pyd$|\.abi3\.", file, re.IGNORECASE)}


@pytest.mark.timeout(600)
def test_a_game_with_hard_bots_and_a_phone(download, new_computer, new_phone):
    here, there = new_computer(), new_computer()
    seats = ["--open", "--players", 3, "--bots", "hard"]
    host = here.host("--phones", *seats, "--autoplay", "hard", "--name", "Ann")
    url = host.expect("phones")["url"]
    assert here.name in output(there, "doctor", "--wait", 5)
    # By the table's name, so that it has to be found.
    guest = there.start("join", here.name, "--autoplay", "hard", "--name", "Ben")
    guest.expect("seated")
    cleo = Person("Cleo", new_phone(**STILL))
    cleo.joins(url)

    play_until(lambda: len(cleo.played) == 3, cleo)
    loaded = pythons_in(host) | pythons_in(guest)
    assert loaded
    assert [file for file in loaded if not file.is_relative_to(download.folder)] == []
    play_until(lambda: cleo.look().stage == "sheet", cleo)

    totals, seated = host.expect("over")["totals"], host.told("seated")[-1]["seats"]
    assert guest.expect("over")["totals"] == totals
    assert cleo.totals() == {seat["name"]: total for seat, total in zip(seated, totals, strict=True)}
    assert (here.table["bots"], sum(seat["bot"] for seat in seated)) == ("hard", 1)
    for computer in (here, there):
        (record,) = until(lambda home=computer.home: [*home.glob("records/*.hearts")], "the record")
        assert verified(computer, record) == totals
