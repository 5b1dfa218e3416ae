"""Every parser that other people's bytes reach: valid samples, and what must hold for any input."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tests.fuzz import events, frames


class Target(NamedTuple):
    samples: Callable[[], Iterable[bytes]]
    check: Callable[[bytes], None]


TARGETS = {
    "beacon": Target(frames.beacon_samples, frames.check_beacon),
    "txt": Target(frames.txt_samples, frames.check_txt),
    "message": Target(frames.message_samples, frames.check_message),
    "card": Target(frames.card_samples, frames.check_card),
    "frame": Target(frames.frame_samples, frames.check_frames),
    "event": Target(events.event_samples, events.check_events),
    "record": Target(events.record_samples, events.check_record),
}
