"""Inputs on which the fuzzer once found a fault."""

import msgspec

from tests.fuzz import frames


def _is_listed(advert):
    return any(view.tables for view in frames.views_beside(msgspec.msgpack.encode(advert)))


def test_an_advert_cannot_smuggle_control_characters_in_a_persons_id():
    advert = msgspec.msgpack.decode(frames.advert_samples()[0])
    assert _is_listed(advert)
    advert["table"]["seats"][0]["person"] = "8a88\x1b[2J\x00"
    assert not _is_listed(advert)
