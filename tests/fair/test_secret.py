from collections import Counter
from random import Random

import pytest

from lanhearts.fair import CARD_POINTS, Secret, commitment, seal


def dealt_order(secrets):
    order = list(range(52))
    for secret in secrets:
        order = [order[place] for place in secret.permutation(52)]
    return order


def test_masks_come_off_in_any_order_and_leave_the_permuted_cards():
    rng = Random(1)
    for _ in range(10):
        secrets = [Secret(rng.randbytes(32)) for _ in range(4)]
        deck = CARD_POINTS
        for secret in secrets:
            deck = secret.shuffle(deck)
            assert not set(deck) & set(CARD_POINTS)
        for secret in rng.sample(secrets, 4):
            deck = secret.unmask(deck)
        assert list(deck) == [CARD_POINTS[card] for card in dealt_order(secrets)]


@pytest.mark.parametrize("honest", range(4))
def test_deals_are_uniform_when_all_keepers_but_one_use_a_fixed_seed(honest):
    rng, deals = Random(honest), 2000
    secrets = [Secret(bytes([keeper]) * 32) for keeper in range(4)]
    landed = Counter()
    for _ in range(deals):
        secrets[honest] = Secret(rng.randbytes(32))
        landed.update(enumerate(dealt_order(secrets)))
    expected = deals / 52
    cells = (landed[slot, card] for slot in range(52) for card in range(52))
    chi_squared = sum((count - expected) ** 2 / expected for count in cells)
    # Its mean is 52 x 51 and its standard deviation about 74.
    assert abs(chi_squared - 52 * 51) < 4 * 74


def test_a_point_of_low_order_is_refused():
    with pytest.raises(ValueError):
        Secret(bytes(32)).shuffle([bytes(32)])


def test_a_commitment_binds_the_table_the_deal_the_keeper_and_the_seed():
    given = [bytes(16), 0, bytes(32), bytes(32)]
    changed = [b"x" * 16, 1, b"x" * 32, b"x" * 32]
    variants = [[*given[:n], changed[n], *given[n + 1 :]] for n in range(4)]
    assert len({commitment(*each) for each in [given, *variants]}) == 5


def test_a_sealed_message_opens_only_for_its_key_and_label():
    mine, other = Secret(bytes(32)), Secret(b"x" * 32)
    sealed = seal(mine.deal_key, b"pass", b"QS")
    assert mine.unseal(b"pass", sealed) == b"QS"
    for secret, label, data in [
        (other, b"pass", sealed),
        (mine, b"x", sealed),
        (mine, b"pass", b""),
    ]:
        with pytest.raises(ValueError):
            secret.unseal(label, data)
