"""Many peers that come from one address at once, as those of a computer that carries phones do."""

import asyncio
from collections import Counter

from p2phearts.net.passphrase import TRIES_A_MINUTE_FROM_ONE_HOST
from p2phearts.wire.fields import MOST_ADDRESSES
from tests.net.test_passphrase import WORDS, try_words

CROWD = 8


async def test_a_crowd_that_knows_the_passphrase_is_let_in(station):
    ann = station(passphrase=WORDS).host()
    await asyncio.gather(*(try_words(ann, WORDS) for _ in range(CROWD)))
    await ann.until("up", CROWD)
    assert [vouched for _, vouched in ann.of("up")] == [True] * CROWD


async def test_a_crowd_gets_no_more_guesses_than_one_caller(station):
    ann = station(passphrase=WORDS).host()
    tries = (try_words(ann, "a guess") for _ in range(CROWD))
    errors = await asyncio.gather(*tries, return_exceptions=True)
    limited = Counter("too many" in str(error) for error in errors)
    assert limited == {False: TRIES_A_MINUTE_FROM_ONE_HOST, True: CROWD - TRIES_A_MINUTE_FROM_ONE_HOST}
    assert not ann.of("up")


async def test_a_crowd_that_calls_every_address_of_a_peer_is_linked(station):
    """Together the calls are more than the strangers that a peer keeps."""
    ann, crowd = station().host(), [station() for _ in range(CROWD)]
    for one in crowd:
        one.network._book.addresses = lambda key: [ann.address] * MOST_ADDRESSES
        one.dial(ann)
    while len({key for key, _ in ann.of("up")}) < CROWD:
        await ann.until("up", len(ann.of("up")) + 1)
    assert {key for key, _ in ann.of("up")} == {one.key for one in crowd}
