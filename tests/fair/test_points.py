import hashlib
from itertools import count

from lanhearts.fair import CARD_POINTS
from lanhearts.fair.secret import ORDER

P = 2**255 - 19
A = 486662


def multiply(scalar, u):
    """The Montgomery ladder without clamping, as a projective (X, Z)."""
    low, high = (1, 0), (u, 1)
    for bit in bin(scalar)[2:]:
        if bit == "1":
            low, high = high, low
        (x2, z2), (x3, z3) = low, high
        high = 4 * (x2 * x3 - z2 * z3) ** 2 % P, 4 * u * (x2 * z3 - z2 * x3) ** 2 % P
        low = (x2**2 - z2**2) ** 2 % P, 4 * x2 * z2 * (x2**2 + A * x2 * z2 + z2**2) % P
        if bit == "1":
            low, high = high, low
    return low


def derive(number):
    for attempt in count():
        digest = hashlib.sha256(b"lanhearts card" + bytes([number, attempt])).digest()
        u = int.from_bytes(digest, "little") % P
        if pow(u**3 + A * u**2 + u, (P - 1) // 2, P) == 1:
            x, z = multiply(8, u)
            return (x * pow(z, -1, P) % P).to_bytes(32, "little")


def test_each_card_is_a_hash_onto_the_curve_with_the_cofactor_cleared():
    assert tuple(derive(number) for number in range(52)) == CARD_POINTS


def test_the_cards_are_distinct_points_of_prime_order():
    assert len(set(CARD_POINTS)) == 52
    for point in CARD_POINTS:
        assert multiply(ORDER, int.from_bytes(point, "little"))[1] == 0
