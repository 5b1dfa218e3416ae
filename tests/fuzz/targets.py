"""Every parser that other people's bytes reach: valid samples, and what must hold for any input."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tests.fuzz import events, frames, links


class Target(NamedTuple):
    samples: Callable[[], Iterable[bytes]]
    check: Callable[[bytes], None]
    keeps_corpus: bool = True


TARGETS = {
    "beacon": Target(links.beacon_samples, links.check_beacon),
    "txt": Target(links.txt_samples, links.check_txt),
    "address": Target(links.address_samples, links.check_address),
    "stream": Target(links.stream_samples, links.check_stream),
    "message": Target(links.message_samples, links.check_messages),
    "advert": Target(frames.advert_samples, frames.check_advert),
    "frame": Target(frames.frame_samples, frames.check_frames),
    "event": Target(events.event_samples, events.check_events),
    # Sealing is random, so an earlier run's genuine record would look like a forgery.
    "record": Target(events.record_samples, events.check_record, keeps_corpus=False),
}
