"""Which seat each command takes in a home that several people share."""

import os
from contextlib import ExitStack
from itertools import count

import pytest
from msgspec.structs import replace

from p2phearts.api.listings import Failure
from p2phearts.api.owners import Player
from p2phearts.library.choosing import to_delete, to_rejoin, to_resume
from p2phearts.storage.games import GameFile
from p2phearts.storage.home import Home
from p2phearts.wire.saved import Admitted, Identity
from p2phearts.wire.sittings import Admission, Person
from tests.wire.samples import B32, SUMMARY

KITCHEN, PORCH = b"\x01" * 16, b"\x02" * 16
NAMELESS = Player("family", "login")


def given(name):
    return Player(name, "given")


def saved(name):
    return Player(name, "saved")


class Shared:
    def __init__(self, path, windows):
        self.home, self._windows, self._numbers = Home(path), windows, count(1)
        self.home.prepare()

    def sit(self, you, state="unfinished", table=KITCHEN, beside=(), records=None):
        """Each seat is saved later than the last. Returns its file's stem."""
        number = next(self._numbers)
        summary = replace(SUMMARY, table=table, name="Kitchen", you=you, players=(*beside, you))
        summary = replace(summary, state="unfinished" if state == "in use" else state)
        file = GameFile(self.home.game_file(table, bytes([number]) * 32))
        self._windows.callback(file.close)
        file.append([Identity(B32, table, None), *(records or [summary])])
        if state != "in use":
            file.close()
            os.utime(file.path, (number, number))
        return file.path.stem

    def resume(self, player, target=None):
        return self._stem(to_resume(self.home, target, player)[0])

    def join(self, player):
        return self._stem(to_rejoin(self.home, KITCHEN, player)[0])

    def _stem(self, taken):
        if taken:
            taken.file.close()
        return taken and taken.file.path.stem


@pytest.fixture
def shared(tmp_path):
    with ExitStack() as windows:
        yield Shared(tmp_path, windows)


def every_way(shared, player):
    return {shared.join(player), shared.resume(player), shared.resume(player, "kitchen")}


def refused_every_way(shared, player, words):
    for way in (shared.join, shared.resume, lambda player: shared.resume(player, "kitchen")):
        with pytest.raises(Failure, match=words):
            way(player)


@pytest.mark.parametrize("zed", [given("Zed"), saved("Zed")])
def test_a_new_name_is_a_new_player(shared, zed):
    shared.sit("Ann")
    taken, (notice,) = to_rejoin(shared.home, KITCHEN, zed)
    assert taken is None
    assert 'as a new player, Zed. Seats are saved here for "Ann".' in notice
    with pytest.raises(Failure, match=r'Zed has no unfinished game.*"Ann".*--name'):
        shared.resume(zed)
    with pytest.raises(Failure, match=r'Zed has no saved seat at that table.*"Ann"'):
        shared.resume(zed, "Kitchen")


@pytest.mark.parametrize("player", [given("Ann"), saved("Ann"), Player("Ann", "login")])
def test_a_player_gets_their_own_seat_though_another_is_later(shared, player):
    anns, _ = shared.sit("Ann"), shared.sit("Bob")
    assert every_way(shared, player) == {anns}


@pytest.mark.parametrize("typed", ["JOSÉ O'HARA", "Jose\u0301 O’Hara", "José  O'Hara", "Ｊosé\xa0O'Hara"])
def test_a_name_is_the_same_however_it_is_typed(shared, typed):
    seat, _ = shared.sit("José O'Hara"), shared.sit("Jose O'Hara")
    assert every_way(shared, given(typed)) == {seat}


def test_with_no_name_the_one_person_of_a_home_gets_their_latest_seat(shared):
    shared.sit("ann", table=PORCH)
    latest = shared.sit("Ann 2", beside=["Ann"])
    assert every_way(shared, NAMELESS) == {latest}


def test_with_no_name_two_peoples_seats_are_named_and_neither_is_taken(shared):
    shared.sit("Ann"), shared.sit("Bob")
    refused_every_way(shared, NAMELESS, r'not clear whose seat.*"Bob", "Ann"')


def test_with_no_name_the_one_who_is_not_playing_already_is_meant(shared):
    _, bobs = shared.sit("Ann", "in use"), shared.sit("Bob")
    assert every_way(shared, NAMELESS) == {bobs}


@pytest.mark.parametrize("player", [given("Ann"), saved("Ann"), Player("Ann", "login")])
def test_a_seat_in_use_does_not_fall_through_to_somebody_elses(shared, player):
    shared.sit("Ann", "in use"), shared.sit("Bob")
    assert shared.join(player) is None
    for target in (None, "Kitchen"):
        with pytest.raises(Failure, match=r'open in another window.*"Bob"'):
            shared.resume(player, target)


def test_a_seat_in_use_is_passed_over_for_the_same_players_other_game(shared):
    older, _ = shared.sit("Ann", table=PORCH), shared.sit("Ann", "in use")
    assert shared.resume(given("Ann")) == older


def test_the_second_of_one_name_gets_her_numbered_seat_back(shared):
    _, second = shared.sit("Ann", "in use"), shared.sit("Ann 2", beside=["Ann"])
    assert every_way(shared, given("Ann")) == every_way(shared, saved("Ann")) == {second}


def test_two_of_one_name_who_have_both_quit_must_say_which_they_are(shared):
    first, second = shared.sit("Ann"), shared.sit("Ann 2", beside=["Ann"])
    for player in (saved("Ann"), Player("Ann", "login"), NAMELESS):
        refused_every_way(shared, player, '"Ann 2", "Ann"')
    assert (every_way(shared, given("Ann")), every_way(shared, given("ann 2"))) == ({first}, {second})


def test_a_number_that_the_table_may_not_have_given_is_asked_about(shared):
    shared.sit("Player 2", beside=["Bob"])
    refused_every_way(shared, given("Player"), '"Player 2"')


def test_a_seat_that_was_left_goes_back_only_to_its_owner(shared):
    seat = shared.sit("Ann", "left")
    assert shared.join(saved("Zed")) is None
    assert shared.join(given("Ann")) == shared.join(NAMELESS) == shared.resume(NAMELESS, "Kitchen") == seat


def test_a_rematch_of_the_same_name_is_not_taken_by_one_who_sat_it_out(shared):
    anns, bobs = shared.sit("Ann", "over", PORCH), shared.sit("Bob", "over", PORCH)
    assert shared.resume(given("Zed"), "Kitchen") == bobs
    rematch = shared.sit("Bob")
    assert (shared.resume(given("Ann"), "Kitchen"), shared.resume(given("Bob"), "Kitchen")) == (anns, rematch)


def test_a_file_names_one_seat_whoever_asks(shared):
    anns, _ = shared.sit("Ann"), shared.sit("Bob")
    assert shared.resume(saved("Bob"), anns) == anns


def test_a_game_with_no_summary_still_has_an_owner(shared):
    seat = shared.sit("", records=[Admitted(Admission(Person(B32, "Ann"), B32, B32 * 2), None)])
    assert (shared.join(given("Zed")), shared.join(given("Ann"))) == (None, seat)


def test_deleting_by_table_keeps_to_the_players_own_seat(shared):
    anns = shared.sit("Ann")
    assert to_delete(shared.home, "Kitchen", NAMELESS).you == "Ann"
    with pytest.raises(Failure, match=rf"not Bob's game.*{anns} \(Ann\)"):
        to_delete(shared.home, "Kitchen", saved("Bob"))
    bobs = shared.sit("Bob")
    for player in (NAMELESS, saved("Bob")):
        with pytest.raises(Failure, match=rf"2 saved games match.*{bobs} \(Bob\), {anns} \(Ann\)"):
            to_delete(shared.home, "Kitchen", player)
    assert to_delete(shared.home, "Kitchen", given("bob")).you == "Bob"
    assert to_delete(shared.home, anns, saved("Bob")).you == "Ann"
