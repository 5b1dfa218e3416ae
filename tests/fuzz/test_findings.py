"""Inputs on which the fuzzer once found a fault."""

import msgspec

from tests.fuzz import frames


def _is_listed(card):
    return any(view.tables for view in frames.views_beside(msgspec.msgpack.encode(card)))


def test_a_card_cannot_smuggle_control_characters_in_a_persons_id():
    card = msgspec.msgpack.decode(frames.card_samples()[0])
    assert _is_listed(card)
    card["table"]["seats"][1]["person"] = "8a88\x1b[2J\x00"
    assert not _is_listed(card)
