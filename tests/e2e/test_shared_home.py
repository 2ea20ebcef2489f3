"""Real processes of several people who share one account."""

import pytest

from tests.e2e.program import LOOPBACK, run
from tests.e2e.room import failure


@pytest.mark.slow
def test_nobody_is_shown_the_cards_of_another_who_has_quit(room):
    host = room.host("--name", "Ann", "--open", "--players", 2)
    bob = room.join("--name", "Bob")
    cards = bob.expect("ask", what="pass")["cards"]
    bob.kill()
    host.expect("away")

    zed = room.join("--name", "Zed")
    assert '"Bob"' in zed.expect("notice")["text"]
    zed.expect("caught_up")
    assert zed.told("seated")[0]["you"] is None
    assert cards not in [dealt["cards"] for dealt in zed.told("dealt")]
    zed.kill()

    assert "another window" in failure(room.start("resume", "--name", "Ann", *LOOPBACK))
    assert "not clear whose seat" in failure(room.join())
    (room.home / "settings.toml").write_text('name = "Cy"\n')
    assert "Cy has no unfinished game" in failure(room.start("resume", *LOOPBACK))
    assert "not Cy's game" in run("games", "--delete", room.name, "--home", room.home).stderr
    assert run("games", "--name", "bob", "--home", room.home).stdout.count(", as ") == 1

    (room.home / "settings.toml").write_text('name = "bob"\n')
    room.join().expect("ask", what="pass", cards=cards)
