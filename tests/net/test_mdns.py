"""The timing that RFC 6762 asks for."""

import asyncio
from itertools import pairwise
from unittest import mock

import zeroconf

from lanhearts.net.discovery import mdns

DAY_S = 86_400


def sent_at(talk, monkeypatch):
    """The times of all that is sent in a day."""
    now, times = [0.0], []

    async def sleep(seconds):
        now[0] += seconds
        if now[0] > DAY_S:
            raise TimeoutError

    core = mock.Mock(cache=zeroconf.DNSCache(), async_send=lambda _: times.append(now[0]))
    monkeypatch.setattr(asyncio, "sleep", sleep)
    try:
        talk(core).send(None)
    except (StopIteration, TimeoutError):
        return times


def test_a_machine_announces_itself_three_times_and_no_more(monkeypatch):
    assert sent_at(lambda core: mdns._announce(core, None), monkeypatch) == [0, 1, 3]


def test_questions_are_a_second_apart_at_first_and_then_twice_as_far_up_to_an_hour(monkeypatch):
    times = sent_at(mdns._ask, monkeypatch)
    gaps = [round(later - earlier, 6) for earlier, later in pairwise(times)]
    assert 0.02 <= times[0] <= 0.12
    assert gaps == [min(2**n, 3600) for n in range(len(gaps))]


def test_a_question_lists_the_answers_that_are_still_fresh():
    cache, now = zeroconf.DNSCache(), zeroconf.current_time_millis()
    cache.async_add_records(
        zeroconf.DNSPointer(mdns.SERVICE, 12, 1, 120, f"{name}.{mdns.SERVICE}", now - age_ms)
        for name, age_ms in (("fresh", 0), ("stale", 61_000))
    )
    answers = mdns._question(mock.Mock(cache=cache)).answers
    assert [record.alias for record, _ in answers] == [f"fresh.{mdns.SERVICE}"]
