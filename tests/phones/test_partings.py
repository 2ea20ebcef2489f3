"""Phones and their computer going, or going on, at different times. Against the real program on loopback."""

import os
import signal
import subprocess
import sys

import pytest

from p2phearts.phones.carrier import FOLLOWED
from p2phearts.storage.games import peek
from p2phearts.storage.rosters import MOST_GUESTS
from tests.e2e.program import LOOPBACK, PYTHON
from tests.e2e.room import ONE_HAND, failure, linux, play_on, posix
from tests.phones.handset import asked, held, offer, seated_with
from tests.phones.test_games import is_over

pytestmark = pytest.mark.slow


@pytest.fixture
def in_browser(room, handset):
    """A program that a person runs, and their own page."""
    started = []

    def start(*arguments):
        command = [*PYTHON, *map(str, arguments), "--browser", "--home", room.home, *LOOPBACK]
        no_browser = os.environ | {"BROWSER": f"{sys.executable} -c pass %s"}
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=no_browser))
        return started[-1], handset(started[-1].stdout.readline().split()[-1]).enter()

    yield start
    for process in started:
        process.kill()
        process.communicate()


def finish(*pages):
    for page in pages:
        page.play_on()
    for page in pages:
        page.sees(is_over)
        page.on_view = None


def test_the_first_phone_to_be_let_in_gets_the_kept_seat_and_not_the_first_to_knock(room, handset):
    host = room.host("--watch", "--phones")
    url = host.expect("phones")["url"]
    phones = {}
    for name in ("Ann", "Ben"):
        phones[name] = handset(url).enter(name)
        host.expect("ask", what="admit", name=name)
    host.send("admit Ben")
    view = phones["Ben"].sees(lambda view: offer(view, "deal") and offer(view, "admit"), stage="lobby")
    assert "First phone" not in str(view)
    phones["Ben"].press("admit")
    host.expect("unask", what="admit", name="Ann")
    assert seated_with(host, "Ben", "Ann")["dealer"] == 0


def test_renewing_frees_the_places_of_phones_that_never_give_the_passphrase(room, handset):
    host = room.host("--phones", "--passphrase", env={"P2PHEARTS_PASSPHRASE": "open sesame"})
    url = host.expect("phones")["url"]
    ben, *idlers = (handset(url).enter(f"Guest {number}") for number in range(MOST_GUESTS))
    ben.sees(lambda view: view.get("door", {}).get("passphrase"))
    ben.tap("passphrase", text="open sesame")
    ben.sees(stage="lobby")
    host.send("phones renew")
    url = host.expect("phones")["url"]
    assert all("renewed" in idler.sees(stage="message", again=True)["text"] for idler in idlers)
    handset(url).enter("Guest 1").sees(stage="door")
    assert ben.sees()["stage"] == "lobby"


def test_phones_leave_with_a_computer_that_leaves_for_good_and_nobody_has_to_vote(room, handset):
    host = room.host("--name", "Ann", "--open", "--players", 4)
    carrier = room.join("--name", "Ben", "--phones")
    url = carrier.expect("phones")["url"]
    phones = [handset(url).enter(name) for name in ("Cy", "Dot")]
    for phone in phones:
        phone.sees(asked)
    asking = host.expect("ask", what="pass")
    carrier.send("leave")
    assert carrier.wait() == (0, "")
    for phone in phones:
        phone.sees(title="The table has closed")
    play_on(host, asking)
    host.expect("over")
    assert (host.told("voided"), [ask for ask in host.told("ask") if ask["what"] == "replace"]) == ([], [])
    assert list((room.home / "games").glob("*.phones")) == []


@posix
@linux
def test_a_signal_keeps_the_phones_seats_and_one_that_cannot_come_back_is_reported(room, handset):
    host = room.host("--name", "Ann", "--phones", "--open", "--players", 2)
    ben = handset(host.expect("phones")["url"]).enter("Ben")
    ben.sees(asked)
    host.process.send_signal(signal.SIGTERM)
    assert host.wait() == (143, "")
    ben.sees(title="The game has stopped")

    (saved,) = (room.home / "phones" / "games").glob("*.sqlite")
    saved.write_bytes(b"\xff" * 4096)
    host = room.start("resume")
    assert "Ben's phone has stopped" in host.expect("notice")["text"]
    host.process.stdin.close()
    assert host.wait() == (0, "")


@posix
@linux
def test_a_player_who_stays_behind_follows_their_phones_into_the_rematch_for_resume_to_find(
    room, handset, in_browser
):
    _, ann = in_browser("host", "--name", "Ann", "--table", room.name, "--open", *ONE_HAND)
    ann.sees(stage="lobby")
    carrier, ben = in_browser("join", room.name, "--name", "Ben", "--phones")
    way = ben.sees(lambda view: (view.get("invitation") or {}).get("code"), stage="lobby")["invitation"]
    cy = handset(f"http://{way['address']}/").enter("Cy", key=way["code"])
    cy.sees(stage="lobby")
    ann.press("deal")
    finish(ann, ben, cy)

    ann.press("rematch")
    cy.press("rematch")
    cy.sees(stage="lobby")
    assert is_over(ben.sees(lambda view: offer(view, "rematch")["label"] == "Join the rematch"))
    ann.press("deal")
    cards = held(cy.sees(asked))
    assert held(ben.sees(stage="hand")) == []
    assert FOLLOWED in str(ben.views)
    carrier.kill()
    carrier.wait()

    resumed = room.start("resume", "--name", "Ben")
    assert resumed.expect("seated")["you"] is None
    assert held(handset(resumed.expect("phones")["url"], cy.token).listen().sees(asked)) == cards


def test_a_script_does_not_wait_for_a_rematch_that_nobody_opens(room, handset):
    host = room.host("--name", "Ann", "--open", "--players", 3, "--autoplay", "easy")
    carrier = room.join("--name", "Ben", "--phones", "--autoplay", "easy")
    cy = handset(carrier.expect("phones")["url"]).enter("Cy")
    finish(cy)
    assert host.wait() == (0, "")
    cy.press("rematch")
    cy.sees(stage="door")
    cy.press("leave")
    assert carrier.wait() == (0, "")
    assert len(carrier.told("table")) == 1


def test_a_script_deals_one_rematch_for_each_time_that_a_phone_asks(room, handset):
    host = room.host("--name", "Ann", "--phones", "--open", "--players", 2, "--autoplay", "easy")
    ben = handset(host.expect("phones")["url"]).enter("Ben")
    finish(ben)
    ben.press("rematch")
    ben.sees(asked)
    finish(ben)
    host.expect("over")
    host.expect("over")
    host.send("leave")
    assert host.wait() == (0, "")
    assert len({table["id"] for table in host.told("table")}) == 2
    ben.sees(title="The table has closed")


def test_a_host_without_a_seat_can_remove_any_phone_but_the_dealer(room, handset, in_browser):
    _, table = in_browser("host", "--watch", "--phones", "--open", "--name", "Eve", "--table", room.name)
    url = table.sees(lambda view: view.get("invitation"))["invitation"]["url"]
    handset(url).enter("Ann").sees(stage="lobby")
    ben = handset(url).enter("Ben")
    view = table.sees(lambda view: sum(each["word"] == "mute" for each in view["offers"]) == 2)
    assert [each["label"] for each in view["offers"] if each["word"] == "remove"] == ["Remove Ben"]
    table.press("remove")
    assert "removed" in ben.sees(stage="message", again=True)["text"]


def test_a_table_that_its_last_phone_leaves_is_not_kept_for_resume(room, handset):
    host = room.host("--watch", "--phones", "--open")
    ways = host.expect("phones")
    screen, ann = handset(ways["watch_url"]).enter(), handset(ways["url"]).enter("Ann")
    seated_with(host, "Ann")
    for name, why in (("The Host", "That is you."), ("ann", "Ann has the host's seat")):
        host.send(f"remove {name}")
        assert why in host.expect("refused")["why"]
    ann.press("deal")
    ann.sees(asked)
    host.expect("dealt")
    ann.press("leave")
    assert "The last player has left" in failure(host)
    screen.sees(title="The table has closed")
    assert [game["state"] for game in room.games()] == ["left"]


@posix
@linux
def test_a_rematch_that_one_phone_takes_keeps_its_port_and_is_resumed_without_the_other(room, handset):
    host = room.host("--watch", "--phones", "--open")
    url = host.expect("phones")["url"]
    ann = handset(url).enter("Ann")
    ann.sees(stage="lobby")
    ben = handset(url).enter("Ben")
    ben.sees(stage="lobby")
    ann.press("deal")
    finish(ann, ben)
    ann.press("rematch")
    rematch = host.expect("table", id=host.expect("over")["rematch"])
    ann.press("deal")
    cards = held(ann.sees(asked))
    host.expect("dealt")
    host.kill()
    (saved,) = (room.home / "phones" / "games").glob(f"{rematch['id'][:12]}-*.sqlite")
    assert rematch["port"] == peek(saved, "options")[-1].port

    url = room.start("resume").expect("phones")["url"]
    assert held(handset(url, ann.token).listen().sees(asked)) == cards
    assert handset(url, ben.token).post("beat", {})[0] == 401
    handset(url, ben.token).enter("Ben").sees(stage="hand")
