import hmac
import struct
from collections import Counter

from rules.chance import WORD_RANGE, Stream, new_seed, seed_hash


def words(stream, count):
    return [stream.below(WORD_RANGE) for _ in range(count)]


def test_the_stream_is_the_published_keyed_hash():
    blocks = b"".join(hmac.digest(b"seed", struct.pack(">Q", n), "sha256") for n in range(2))
    assert words(Stream("seed"), 16) == list(struct.unpack(">16I", blocks))


def test_a_seed_and_a_position_resume_a_stream():
    stream = Stream("seed")
    words(stream, 11)
    assert words(Stream("seed", stream.position), 10) == words(stream, 10)


def test_words_that_would_bias_the_result_are_passed_over():
    bound = WORD_RANGE // 2 + 1
    fair = [word for word in words(Stream("seed"), 40) if word < bound]
    stream = Stream("seed")
    assert [stream.below(bound) for _ in fair] == fair


def test_every_order_of_a_shuffle_is_about_as_likely():
    stream, orders = Stream("seed"), Counter()
    for _ in range(6000):
        items = [1, 2, 3]
        stream.shuffle(items)
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_the_commitment_is_the_sha_256_of_the_seed():
    assert seed_hash("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_new_seeds_are_long_and_differ():
    assert len(new_seed()) == 64
    assert new_seed() != new_seed()
