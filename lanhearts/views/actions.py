"""What one person may do at a table now. The node works it out; a UI draws it and no more."""

from msgspec import Struct


class Leaving(Struct, frozen=True, kw_only=True):
    """What it would mean for this viewer to leave."""

    strands: tuple[str, ...] = ()  # the people whose phones play through this laptop
    holds_up: tuple[str, ...] = ()  # those who could not go on if it only closed
    resumable: bool = False  # `Leave(keep_seat=True)` keeps a match to come back to
    play_on: bool = False  # `Leave(play_on=True)`
    redeals: bool = False  # but the others could not play on with this deal's cards
    stop: bool = False  # `Leave(stop=True)`


class Actions(Struct, frozen=True, kw_only=True):
    """Each field names the intent that it offers. `Leave` is always accepted."""

    sit: tuple[int, ...] = ()  # Sit(seat)
    sit_out: bool = False
    swap_seats: bool = False
    set_bot: tuple[int, ...] = ()
    send_away: tuple[int, ...] = ()
    set_rules: bool = False
    start: bool = False
    starts_without: tuple[str, ...] = ()  # who would not be dealt in: ask first
    ready: bool = False  # Ready()
    unready: bool = False  # Ready(on=False)
    move_on: bool = False
    hint: bool = False  # AskHint()
    claim: bool = False
    proceed: bool = False
    call_break: bool = False  # TeaBreak()
    end_break: bool = False  # TeaBreak(on=False)
    keep_waiting: bool = False  # KeepWaiting()
    stop_waiting: bool = False  # KeepWaiting(on=False)
    autopilot: bool = False  # Autopilot()
    take_over: bool = False  # Autopilot(on=False)
    go_on: bool = False  # ContinueWithBots()
    rejoin: bool = False
    nudge: tuple[int, ...] = ()
    say: bool = False
    leave: Leaving = Leaving()
