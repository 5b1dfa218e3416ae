"""Keeps the laptop from sleeping while it serves phones."""

import logging
import threading

log = logging.getLogger(__name__)


def stay_awake(until: threading.Event) -> threading.Thread:
    """Hold off sleep until the event is set. A system that will not allow it is no error."""
    # A thread of its own: Windows ties the request to one, and D-Bus calls may take seconds.
    thread = threading.Thread(target=_hold, args=(until,), name="awake", daemon=True)
    thread.start()
    return thread


def _hold(until: threading.Event) -> None:
    try:
        from wakepy import keep

        # The screen too if possible: it shows the table while nobody touches the laptop.
        for mode in (keep.presenting, keep.running):
            with mode(on_fail="pass") as held:
                if held.active:
                    until.wait()
                    return
        log.info("This system offers no way to stay awake")
    except Exception as error:
        log.info("Could not keep this laptop awake: %s", error)
