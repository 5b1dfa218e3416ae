"""Small changes to valid inputs. Random bytes alone hardly ever get past a parser's first check."""

import msgspec

from lanhearts.fair import CARD_POINTS
from tests.fuzz.specimens import KEYS, PHONE

AWKWARD = [
    *(None, True, False, -1, 0, 1, 2, 3, 5, 6, 52, 255, 2**32, 2**48 - 1, 2**63, 2**64 - 1),
    *(0.0, -0.5, 1e308, float("nan"), float("inf")),
    *("", " ", "2C", "QS", "AH", "\x1b[2J", "a\u202eb", "x" * 300, "players", "variant", "target"),
    *(b"", bytes(16), bytes(32), b"\xff" * 32, bytes(96), PHONE, *KEYS, *CARD_POINTS[:2]),
    *(key.hex() for key in KEYS),
    *([], [[]], {}, {"": None}, {0: 0}, ["players", 6], ["players", 3], ["variant", "omnibus"]),
]


def mutated_bytes(data, rng):
    at = rng.randrange(len(data) + 1)
    lost = rng.choice((0, 1, 1, 4, len(data)))
    new = rng.choice((b"", rng.randbytes(1), rng.randbytes(4), b"\xff" * 4, data[at // 2 : at]))
    return data[:at] + new + data[at + lost :]


def mutated(data, rng, donor=b""):
    """If it is msgpack, mostly still msgpack, perhaps with a part of `donor` in it."""
    value = _decoded(data)
    if not isinstance(value, list | dict) or rng.random() < 0.1:
        return mutated_bytes(data, rng)
    if isinstance(value, list) and isinstance(more := _decoded(donor), list) and rng.random() < 0.3:
        return msgspec.msgpack.encode([*value, *more[1:]])
    return msgspec.msgpack.encode(_changed(value, rng))


def _decoded(data):
    try:
        return msgspec.msgpack.decode(data)
    except (ValueError, RecursionError, OverflowError):
        return None


def _changed(value, rng, depth=0):
    if value and isinstance(value, list | dict) and depth < 8 and rng.random() < 0.95:
        return _changed_inside(value, rng, depth)
    alike = [each for each in AWKWARD if type(each) is type(value)]
    if isinstance(value, bytes) and value and rng.random() < 0.3:
        return rng.randbytes(len(value))
    if type(value) is int and abs(value) < 2**62 and rng.random() < 0.7:
        return rng.choice((value - 1, value + 1, *range(7)))
    return rng.choice(alike if alike and rng.random() < 0.8 else AWKWARD)


def _changed_inside(value, rng, depth):
    if isinstance(value, dict):
        key = rng.choice(list(value))
        return value | {key: _changed(value[key], rng, depth + 1)}
    # The first item is mostly a tag, and with that changed the rest is never looked at.
    at = rng.randrange(len(value) > 1 and rng.random() < 0.9, len(value))
    item, dice = value[at], rng.random()
    if dice < 0.85:
        return [*value[:at], _changed(item, rng, depth + 1), *value[at + 1 :]]
    return [*value[:at], *rng.choice(([], [item, item], [rng.choice(value)])), *value[at + 1 :]]
