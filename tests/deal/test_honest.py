from dataclasses import replace

import pytest

from p2phearts.crypto.constants import MESSAGES
from p2phearts.crypto.group import ONE, ZERO
from p2phearts.deal import checking, escrow, making
from p2phearts.deal.state import Stage, others
from p2phearts.engine import DECK, SEATS, TWO_OF_CLUBS, Trick, receiver
from p2phearts.wire import steps
from p2phearts.wire.codec import encode
from p2phearts.wire.entries import LARGEST_BODY, Move
from tests.deal.dealing import GAMES, after, played

every_game = pytest.mark.parametrize("name", GAMES)


@every_game
def test_every_honest_move_is_due_good_and_fits_an_entry(name):
    for turn in played(name).turns:
        assert turn.deal.is_due(turn.seat, turn.step)
        assert checking.offence(turn.deal, turn.seat, turn.step) is None
        assert len(encode(Move(2**62, turn.seat, turn.deal.digest, turn.step))) <= LARGEST_BODY
    assert checking.audit(played(name).end) is None


@pytest.mark.parametrize(
    ("name", "between"),
    [
        ("passing", {Stage.CHOOSE, Stage.PASS, Stage.READY}),
        ("hold", {Stage.READY}),
        ("shooter opens", {Stage.CHOOSE, Stage.PASS, Stage.READY}),
        ("shooter opens a hold", set()),
    ],
)
def test_the_stages_between_the_shares_and_the_play(name, between):
    stages = {turn.deal.stage for turn in played(name).turns}
    assert {stage for stage in stages if Stage.SHARE < stage < Stage.PLAY} == between


@every_game
def test_every_card_is_dealt_once(name):
    game = played(name)
    hands = [reader.cards(game.end.dealt[reader.seat]) for reader in game.readers]
    assert [len(hand) for hand in hands] == [13] * 4
    assert sorted(card for hand in hands for card in hand) == list(DECK)


@pytest.mark.parametrize("name", ["passing", "shooter opens"])
def test_the_pass_arrives(name):
    game = played(name)
    deal = game.first(Stage.PLAY).deal
    views = [reader.view(deal) for reader in game.readers]
    for reader, view in zip(game.readers, views, strict=True):
        assert len(view.gave) == 3
        assert views[receiver(view.seat, deal.game.direction)].received == view.gave
        assert set(view.cards) == set(reader.cards(deal.dealt[view.seat])) - {*view.gave} | {*view.received}


def test_the_cards_that_are_played_cannot_be_matched_with_the_pass():
    game = played()
    before, then = game.first(Stage.READY).deal, game.first(Stage.PLAY).deal
    for reader in game.readers:
        old, new = before.slots[reader.seat], then.slots[reader.seat]
        assert not {held.a for held in old} & {held.a for held in new}
        assert list(map(reader.card, old)) != list(map(reader.card, new))


@every_game
def test_the_score_is_the_engines_for_the_same_cards_played_face_up(name):
    game, rules = played(name), GAMES[name]
    hands = [set(reader.slots(game.first(Stage.PLAY).deal)) for reader in game.readers]
    holder = next(seat for seat in SEATS if TWO_OF_CLUBS in hands[seat])
    hand = rules.begin(holder if rules.shooter is None else rules.shooter)
    for turn in game.at(Stage.PLAY):
        card = DECK[turn.step.card]
        assert turn.seat == hand.turn
        assert card in hand.legal(hands[turn.seat])
        hands[turn.seat].remove(card)
        hand = hand.after(card)
    assert hand.done
    assert (game.end.stage, game.end.score) == (Stage.SCORED, rules.score(hand))


@pytest.mark.parametrize("choice", ["add", "deduct"])
def test_a_shooter_who_may_choose_is_waited_for(choice):
    last = played().turns[-1]
    game = replace(last.deal.game, rules=replace(last.deal.game.rules, moon="choose"))
    rest = [card for card in reversed(DECK) if card not in (*last.deal.hand.trick.cards, last.step.card)]
    final = Trick(last.deal.hand.trick.leader, (*last.deal.hand.trick.cards, DECK[last.step.card]))
    # Each of these tricks falls to its leader, who also takes the last one and so every card.
    tricks = tuple(Trick(final.winner, tuple(rest[start : start + 4])) for start in range(0, 48, 4))
    deal = replace(last.deal, game=game, hand=replace(last.deal.hand, tricks=tricks))
    deal = after(deal, last.seat, last.step)
    assert (deal.stage, deal.due, deal.score) == (Stage.MOON, [final.winner], None)
    moon = making.chosen_move(deal, last.reader, last.seed, choice)
    assert after(deal, final.winner, moon).score == game.score(deal.hand, choice)


def test_the_shares_open_no_slot_to_the_wrong_seat_or_to_a_spectator():
    game = played()
    for owner in SEATS:
        for x in ZERO, *(game.readers[seat].x for seat in others(owner)):
            assert not {held.decrypt(x) for held in game.end.dealt[owner]} & set(MESSAGES)


def test_it_takes_all_three_escrow_parts_to_make_a_key():
    game = played()
    for of in SEATS:
        x = game.readers[of].x
        parts = [escrow.open_part(game.end, of, holder, game.readers[holder].x) for holder in others(of)]
        assert sum(parts, ZERO) == x
        assert len({*parts, ZERO, x}) == 5
        assert escrow.open_part(game.end, of, others(of)[0], x) is None


def test_a_key_opens_only_its_own_seat():
    game = played()
    key, x = game.end.keys[0], game.readers[0].x
    assert checking.is_secret_of(key, x.raw)
    assert not any(checking.is_secret_of(key, raw) for raw in ((x + ONE).raw, ZERO.raw, b"\xff" * 32))


def test_the_order_in_which_moves_arrive_does_not_matter():
    turns = list(played().at(Stage.SHARE))
    deal = turns[0].deal
    for turn in reversed(turns):
        deal = after(deal, turn.seat, turn.step)
    assert deal == played().first(Stage.CHOOSE).deal


def test_the_digest_tells_two_entries_with_one_move_apart():
    turn = played().first(Stage.PLAY)
    assert len({turn.deal.after(turn.seat, turn.step, entry).digest for entry in (b"one", b"two")}) == 2


def test_a_move_is_due_once_and_only_at_its_stage():
    commit, shuffle, play = (played().first(stage) for stage in (Stage.COMMIT, Stage.SHUFFLE, Stage.PLAY))
    assert not after(commit.deal, commit.seat, commit.step).is_due(commit.seat, commit.step)
    assert not commit.deal.is_due(0, shuffle.step)
    assert [turn.deal.due for turn in played().at(Stage.SHUFFLE)] == [[0], [1], [2], [3]]
    assert not any(play.deal.is_due(seat, play.step) for seat in others(play.seat))
    assert not play.deal.is_due(play.seat, steps.Moon("add"))


def test_a_deal_has_begun_with_its_first_share():
    assert [turn.deal.begun for turn in played().at(Stage.SHARE)] == [False, True, True, True]
    assert not any(turn.deal.begun for turn in played().at(Stage.ESCROW))
