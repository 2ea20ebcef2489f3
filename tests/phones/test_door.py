"""Getting in, against the real program on loopback."""

import socket
from contextlib import closing

import pytest

from p2phearts.api.commands import HandOver
from p2phearts.client.actions import Offer
from p2phearts.storage.rosters import MOST_GUESTS
from p2phearts.ui.page.views.buttons import name_of
from tests.e2e.program import LOOPBACK, run
from tests.phones.handset import held, offer, seated_with


def test_nothing_is_served_until_phones_are_invited(room, handset):
    with closing(socket.create_server(("127.0.0.1", 0))) as free:
        port = free.getsockname()[1]
    host = room.host("--name", "Ann", "--phones-port", port)
    host.expect("ask", what="deal")
    host.send("phones renew")
    assert "No phones have been invited" in host.expect("refused")["why"]
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
    host.send("phones")
    phones = host.expect("phones")
    assert phones["address"] == f"127.0.0.1:{port}"
    assert handset(phones["url"]).post("enter", {"key": phones["code"]}) == (
        200,
        {"table": room.name, "carrier": "Ann"},
    )


def test_a_port_in_use_is_no_failure(room, handset):
    with closing(socket.create_server(("127.0.0.1", 0))) as taken:
        port = taken.getsockname()[1]
        host = room.host("--phones", "--phones-port", port, "--open")
        assert f"Port {port} is in use" in host.expect("notice")["text"]
        handset(host.expect("phones")["url"]).enter("Ben").sees(stage="lobby")


def test_a_phone_knocks_like_anyone_else(room, handset):
    host = room.host("--name", "Ann", "--phones")
    url = host.expect("phones")["url"]
    pest, ben = handset(url).enter("Pest"), handset(url).enter("Ben")
    while len(host.told("ask")) < 3:
        host.expect("ask", what="admit")
    assert ben.sees()["stage"] != "lobby"
    host.send("deny Pest")
    host.send("admit Ben")
    assert "did not let you in" in pest.sees(stage="message", again=True)["text"]
    assert [seat["carried_by"] for seat in seated_with(host, "Ann", "Ben")["seats"][:2]] == [None, "Ann"]


@pytest.mark.parametrize("watching", [[], ["--watch"]])
def test_a_phone_has_to_give_the_passphrase_that_its_computer_knows(room, handset, watching):
    host = room.host("--phones", "--passphrase", *watching, env={"P2PHEARTS_PASSPHRASE": "open sesame"})
    url = host.expect("phones")["url"]
    for name, words, stage in (("Pest", "barley", "message"), ("Ben", "Open Sesame", "lobby")):
        phone = handset(url).enter(name)
        phone.sees(lambda view: view.get("door", {}).get("passphrase"))
        assert phone.tap("passphrase", text=words) == (200, {})
        phone.sees(stage=stage, **({"again": True} if stage == "message" else {}))


def test_each_bad_way_in_is_refused_with_its_cause(room, handset):
    host = room.host("--name", "Ann", "--phones")
    phones = host.expect("phones")
    phone = handset(phones["url"])
    ben = handset(phones["url"]).enter("Ben", key=f" {phones['code'].lower().replace(' ', '-')} ")

    host.expect("ask", what="admit")
    host.send("admit Ben")
    ben.sees(stage="lobby")

    def why(name, key=phone.key):
        status, reply = phone.post("enter", {"key": key, "name": name})
        assert status in (401, 409)
        return reply["why"]

    assert "old, or for another table" in why("Cy", key="x" * 22)
    assert "not the code" in why("Cy", key="222 222")
    assert why("  ") == "Type a name."
    assert "can be seen" in why("\u2800")
    assert "24 characters" in why("x" * 25)
    assert "Ben is here already" in why(" bEN ")
    assert ben.post("enter", {"key": "222 222", "token": ben.token})[0] == 401

    host.send("phones renew")
    renewed = host.expect("phones")
    assert not {*phones.values()} & {renewed[field] for field in ("url", "watch_url", "code", "watch_code")}
    assert "old, or for another table" in why("Cy")
    assert "not the code" in why("Cy", key=phones["code"])
    assert ben.post("enter", {"key": ben.key, "token": ben.token}) == (
        200,
        {"token": ben.token, "kind": "phone"},
    )

    key = handset(renewed["url"]).key
    for number in range(MOST_GUESTS - 1):
        assert phone.post("enter", {"key": key, "name": f"Guest {number}"})[0] == 200
    assert "all that it can carry" in why("Cy", key=key)


def test_renewing_shuts_out_the_shared_screens_which_would_show_the_new_code(room, handset):
    host = room.host("--phones")
    screen = handset(host.expect("phones")["watch_url"]).enter()
    screen.sees(stage="lobby")
    host.send("phones renew")
    renewed = host.expect("phones")
    assert screen.is_cut_off()
    assert renewed["code"] not in str(screen.views)
    assert screen.post("beat", {})[0] == 401
    handset(renewed["url"]).enter(key=renewed["watch_code"]).sees(stage="lobby", kind="screen")


def test_a_seat_is_handed_to_a_new_browser_once_and_the_old_one_is_shut_out(room, handset):
    host = room.host("--name", "Ann", "--phones", "--open", "--players", 2)
    old = handset(host.expect("phones")["url"]).enter("Ben")
    cards = held(old.sees(held))
    host.send("handover Nobody")
    assert "Nobody called 'Nobody'" in host.expect("refused")["why"]
    host.send("handover ben")
    way = host.expect("handover", name="Ben")
    new = handset(way["url"]).enter()
    assert held(new.sees(held)) == cards
    assert old.is_cut_off()
    assert old.tap("pass", cards=cards[:3])[0] == 401
    assert handset(way["url"]).post("enter", {"key": way["code"]})[0] == 401


def test_a_phone_cannot_invite_hand_over_or_remove_its_own_computer(room, handset):
    host = room.host("--name", "Ann", "--watch", "--phones", "--open")
    phones = host.expect("phones")
    dealer = handset(phones["url"]).enter("Ben")
    view = dealer.sees(lambda view: offer(view, "deal") and offer(view, "mute"))
    assert [word for word in ("phones", "handover", "phones renew", "remove") if offer(view, word)] == []
    assert phones["watch_code"] not in str(dealer.views)
    assert dealer.tap(name_of(Offer("handover", "", HandOver("Ben"), ())))[0] == 409


def test_options_that_do_not_go_together_say_so():
    assert "--watch needs --phones" in run("host", "--watch", *LOOPBACK).stderr
    assert "--browser and --json" in run("solo", "--browser", "--json").stderr
    assert '"refused"' in run("solo", "--json", stdin="phones\n").stdout
