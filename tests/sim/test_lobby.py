"""Getting to a table: knocking, seats, rules, chat, and what is refused."""

from dataclasses import replace

import pytest

from p2phearts.api import commands as cmd
from p2phearts.api import events as ev
from p2phearts.engine import DECK, PRESETS
from p2phearts.wire.fields import MOST_SPECTATORS
from p2phearts.wire.messages import Greet, Have, Knock, Refuse
from p2phearts.wire.sittings import Admission, Person
from tests.sim.world import World


def lobby(guests, *, is_open=True, **options):
    world = World(0)
    host = world.host(is_open=is_open, **options)
    host.player.ignores = {"deal", "admit"}
    for _ in range(guests):
        guest = world.join()
        world.run(lambda guest=guest: guest.scene.seated or host.scene.asked("admit"))
    return world, *world.nodes


def names(node):
    return [seat and seat.name for seat in node.scene.seated.seats]


def refusal(node, line):
    told = len(node.events)
    node.command(cmd.parse(line))
    refused, *again = node.events[told:]
    assert again == node.peer.asks
    return refused.why


def test_only_the_host_turns_hints_on_and_not_in_a_hand():
    world, host, guest = lobby(1)
    assert guest.scene.table.hints is False
    assert "Only the host can turn hints on or off" in refusal(guest, "hints on")
    assert "hints on, or hints off" in refusal(host, "hints")
    assert "when it is your turn" in refusal(host, "hint")
    host.command(cmd.parse("hints on"))
    host.command(cmd.Deal())
    world.run(lambda: guest.scene.game and host.scene.game)
    assert guest.scene.table.hints is True
    assert "only between hands" in refusal(host, "hints off")


def test_a_knock_waits_for_the_dealer_and_hears_nothing_meanwhile():
    world, host, guest = lobby(1, is_open=False)
    host.command(cmd.Say("a secret"))
    world.pass_time(15)
    assert host.scene.asked("admit").name == "Ben"
    assert {type(message) for message in guest.heard} == {Greet}

    host.command(cmd.Admit("ben"))
    world.run(lambda: guest.scene.seated)

    assert guest.scene.you == 1


def test_a_denied_knock_ends_that_program_only():
    world, host, guest = lobby(1, is_open=False)
    host.command(cmd.Deny("Ben"))
    world.run(lambda: guest.exit)

    assert guest.exit.failure == "The dealer did not let you in."
    assert not guest.disk
    assert names(host) == ["Ann", None, None, None]


def test_a_knock_that_goes_away_is_unasked():
    world, host, guest = lobby(1, is_open=False)
    guest.crash()
    world.run(lambda: host.told(ev.Unask))

    assert host.told(ev.Unask) == [ev.Unask(ev.Ask("admit", name="Ben"))]


def test_a_knocker_gives_up_when_the_table_goes():
    world, host, guest = lobby(1, is_open=False)
    host.crash()
    world.run(lambda: guest.exit)

    assert guest.exit.failure == "The table has gone before letting you in."


def test_a_passphrase_admits_in_place_of_a_knock():
    world, host = lobby(0, is_open=False, passphrase="sesame")
    friend, stranger = world.join(knows_passphrase=True), world.join()
    world.run(lambda: friend.scene.seated and stranger.exit)

    assert stranger.exit.failure == "This table needs its passphrase."
    assert {type(message) for message in stranger.heard} <= {Greet, Refuse}
    assert not host.scene.asked("admit")


def test_an_admission_that_no_dealer_signed_opens_nothing():
    world, host, guest = lobby(1)
    stranger = world.join()
    forged = stranger.peer.parts.admissions.grant(Person(stranger.key, "Cat"))
    stranger.show_admission(Admission(forged.person, host.key, forged.signature))
    guest.command(cmd.Say("a secret"))
    world.pass_time(12)

    assert {type(message) for message in stranger.heard} == {Greet}
    assert names(host) == ["Ann", "Ben", None, None]


def test_a_knock_at_a_guest_is_sent_on_to_the_dealer():
    world, _, guest = lobby(1)
    newcomer = world.join(via=guest)
    world.run(lambda: newcomer.scene.seated)

    assert newcomer.scene.you == 2


def test_names_are_made_unique():
    world, host = lobby(0)
    twins = [world.join(name="ann"), world.join(name="ann")]
    world.run(lambda: all(twin.scene.you for twin in twins))

    assert sorted(names(host)[:3]) == ["Ann", "ann 2", "ann 3"]


def test_a_dropped_link_frees_the_seat_and_the_hosts_going_closes_the_table():
    world, host, first, second = lobby(2)
    first.crash()
    world.run(lambda: names(second) == ["Ann", None, "Cat", None])
    host.command(cmd.Leave())
    world.run(lambda: second.exit)

    assert host.exit.failure is None
    assert second.exit.failure == "The host has gone, so the table is closed."
    assert not host.disk


def test_a_guest_can_change_seat_stand_and_sit():
    world, host, guest = lobby(1)
    for line, seat in [("sit 3", 3), ("stand", None), ("sit", 1)]:
        guest.command(cmd.parse(line))
        world.run(lambda seat=seat: guest.scene.you == seat, 5)
    assert names(host) == ["Ann", "Ben", None, None]


def test_the_host_can_change_seat():
    world, host, guest = lobby(1)
    host.command(cmd.Sit(2))
    world.run(lambda: names(guest) == [None, "Ben", "Ann", None], 5)

    assert guest.scene.seated.dealer == host.scene.you == 2


def test_a_swap_overrules_a_wish_until_it_is_made_again():
    world, host, guest = lobby(1)
    for _ in range(2):
        guest.command(cmd.Sit(3))
        world.run(lambda: guest.scene.you == 3, 5)
        host.command(cmd.Swap(3, 2))
        world.pass_time(3)
        assert names(guest) == ["Ann", None, "Ben", None]

    host.command(cmd.Swap(0, 2))
    host.command(cmd.Deal())
    world.run(lambda: guest.told(ev.Dealt), 10)
    assert (guest.scene.you, host.scene.you, guest.scene.seated.dealer) == (0, 2, 2)


def test_a_swapped_guest_whose_link_drops_gets_a_seat_again():
    world, host, guest = lobby(1)
    guest.command(cmd.Sit(3))
    world.run(lambda: guest.scene.you == 3, 5)
    host.command(cmd.Swap(0, 3))
    world.unplug(guest)
    world.run(lambda: names(host) == [None, None, None, "Ann"], 5)
    world.run(lambda: names(host) == ["Ben", None, None, "Ann"], 5)


def test_each_bot_plays_at_the_level_of_its_seat(monkeypatch):
    asked = set()

    def choose(level, view, seed):
        asked.add((view.seat, level))
        return view.cards[:3]

    monkeypatch.setattr("p2phearts.bots.choose", choose)
    world, host = lobby(0, solo=True)
    for line in ("bots medium", "bots hard 1", "bots easy 2", "swap 1 3", "swap 0 1", "deal"):
        host.command(cmd.parse(line))
    host.player.ignores = {"pass"}
    world.run(lambda: len(asked) == 3, 10)

    assert asked == {(0, "medium"), (2, "easy"), (3, "hard")}
    assert (host.scene.table.levels, host.scene.table.bots) == (("medium", "medium", "easy", "hard"), "hard")
    assert "before the first deal" in refusal(host, "bots easy")


def test_the_lobby_shows_who_watches():
    world, host, guest = lobby(1)
    watcher = world.join(watch=True)
    world.run(lambda: all(node.scene.gathering.watchers == ("Cat",) for node in world.nodes), 5)
    watcher.command(cmd.Sit())
    world.run(lambda: watcher.scene.you == 2, 5)

    assert [told.watchers for told in host.told(ev.Gathering)][-2:] == [("Cat",), ()]
    assert all("Ben" not in told.watchers for told in guest.told(ev.Gathering))


def test_everyone_sees_the_rules_that_the_game_is_played_by():
    world, host, guest = lobby(1)
    host.command(cmd.parse("rules omnibus to=75"))
    host.command(cmd.Deal())
    world.run(lambda: guest.told(ev.Dealt))

    assert guest.scene.table.rules == guest.ledger.game.rules == replace(PRESETS["omnibus"], to=75)
    assert not guest.told(ev.CaughtUp)
    assert "Only the host" in refusal(host, "rules standard")


@pytest.mark.slow
def test_a_fifth_person_watches_and_the_seventeenth_spectator_is_turned_away():
    world, _, *guests = lobby(3 + MOST_SPECTATORS)
    late = world.join()
    world.run(lambda: late.exit)

    assert [guest.scene.you for guest in guests] == [1, 2, 3, *[None] * MOST_SPECTATORS]
    assert late.exit.failure == "The table is full: it already has 16 spectators."


def test_a_stranger_that_says_nothing_useful_is_dropped():
    world, host = lobby(0)
    stranger = world.join()
    stranger.rewrite = lambda key, message: Have(None, (), b"") if isinstance(message, Knock) else message
    world.run(lambda: stranger.key in host.peer.parts.links.all)
    since = world.now
    world.run(lambda: stranger.key not in host.peer.parts.links.all)

    assert 10 <= world.now - since <= 11


def test_chat_reaches_everyone_once_and_cleaned_even_through_a_relay():
    world, host, first, second = lobby(2)
    world.sever([first], [second])
    world.pass_time(6)
    world.loss = 0.3
    first.command(cmd.Say("hello \x1b[31m世界\nsecond line"))
    world.pass_time(9)

    for node in (host, first, second):
        assert node.told(ev.Said) == [ev.Said("Ben", "hello [31m世界 second line")]


def test_chat_has_limits():
    world, host = lobby(0)
    assert "500 characters" in refusal(host, "say " + "x" * 501)
    for _ in range(5):
        host.command(cmd.Say("x" * 500))
    assert "5 lines a second" in refusal(host, "say again")
    world.pass_time(1)
    host.command(cmd.Say("again"))
    assert len(host.told(ev.Said)) == 6


@pytest.mark.parametrize(
    ("who", "line", "why"),
    [
        (0, "frobnicate", "is not a command"),
        (0, "play 2C", "It is not your turn"),
        (0, "pass 2C 3C 4C", "No pass is due"),
        (0, "moon add", "no moon"),
        (0, "admit Zed", "Nobody called 'Zed'"),
        (0, "replace 1", "cannot be replaced"),
        (0, "stand", "The host keeps a seat"),
        (0, "rejoin", "Nobody here is playing another game"),
        (1, "deal", "Only the dealer"),
        (1, "sit", "You have a seat already"),
        (1, "sit 0", "Seat 0 has a person in it"),
        (1, "rules standard", "Only the host"),
        (1, "bots easy", "Only the host can choose the bots"),
        (1, "swap 0 1", "Only the host can swap seats"),
        (0, "swap 2 2", "two different seats"),
    ],
)
def test_a_command_that_is_not_due_is_refused_and_the_asks_come_again(who, line, why):
    _, *nodes = lobby(1)
    assert why in refusal(nodes[who], line)


def test_wrong_cards_are_refused_and_the_hand_goes_on():
    world, host = lobby(0)
    host.player.ignores = {"pass", "play"}
    host.command(cmd.Deal())
    world.run(lambda: host.scene.asked("pass"))
    one, two, *_ = held = host.scene.cards
    foreign = next(card for card in DECK if card not in held)

    assert refusal(host, f"pass {one} {two} {foreign}") == f"You don't have the {foreign.words}."
    assert refusal(host, f"pass {one} {two} {two}") == "Choose three different cards to pass."
    assert refusal(host, f"play {one}") == "Pass three cards first."
    host.player.attend(ignores={"play"})
    world.run(lambda: host.scene.asked("play"))
    view = host.scene.view
    illegal = next(card for card in view.cards if card not in view.legal)
    assert refusal(host, f"play {illegal}") == view.hand.refusal(view.cards, illegal)
    host.player.attend(ignores={"deal"})
    world.run(lambda: host.scene.scored)
