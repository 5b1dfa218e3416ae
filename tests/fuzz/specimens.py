"""An honest match among three machines, stopped in every situation, for junk to be tried on."""

from copy import copy
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace

import msgspec

from lanhearts.fair import Signer
from lanhearts.table import events as ev
from lanhearts.table import owed
from lanhearts.table.knowledge import Knowledge
from lanhearts.table.log import Log

SIGNERS = [Signer(bytes([n]) * 32) for n in range(4)]  # the last is a stranger
KEYS = [signer.key for signer in SIGNERS]
PHONE = bytes(range(16))


class Silence(SimpleNamespace):
    """Stands in for a network, a bot or a listener: what it was not given, it ignores."""

    def __getattr__(self, method):
        return lambda *_, **__: None


def read_script(data):
    """[situation, step, ...] as the number and the steps, still encoded; else None."""
    try:
        first, *steps = msgspec.msgpack.decode(data, type=list[msgspec.Raw])
        return msgspec.msgpack.decode(first, type=int), steps
    except (ValueError, RecursionError):
        return None


def read_step(step):
    """[who, what] as one of the four machines and something still encoded; else None."""
    try:
        who, what = msgspec.msgpack.decode(step, type=tuple[int, msgspec.Raw])
    except (ValueError, RecursionError):
        return None
    return who % len(KEYS), what


@dataclass
class Table:
    log: Log
    known: dict[bytes, Knowledge]

    def copy(self):
        twins = {key: copy(known) for key, known in self.known.items()}
        for twin in twins.values():
            vars(twin).update({k: dict(v) for k, v in vars(twin).items() if isinstance(v, dict)})
        return Table(self.log.copy(), twins)

    def append(self, author, event):
        """As it would arrive: signed, encoded and read again. Raises `Refused`."""
        state = self.log.append(self.log.read(self.log.sign(SIGNERS[author], event).data))
        for key in state.dealing.commits if state.dealing else ():
            if known := self.knowledge(key):
                known.learn(state.dealing)

    def knowledge(self, key):
        """None unless this machine has the seed that it committed to."""
        dealing, known = self.log.state.dealing, self.known.get(key)
        committed = dealing and known and key in dealing.commits
        return known if committed and dealing.is_seed_of(key, known.secret.seed) else None

    def owed(self):
        """What the honest machines would send now, as (author, event)."""
        state = self.log.state
        if state.closed or state.disagreeing:
            return
        if state.winners:
            yield 0, ev.Close()
        for author, key in enumerate(KEYS):
            if owed.owes_commitment(state, key):
                seed = bytes([author, state.attempt % 256]) * 16
                self.known[key] = Knowledge(key, state.attempt, seed)
                yield author, owed.commit(state, self.known[key])
            elif (dealing := state.live) and (known := self.knowledge(key)):
                yield from ((author, event) for event in owed.owed(dealing, known))
                for seat in owed.to_move(state, known):
                    deal = known.deal(dealing, seat)
                    cards = (
                        deal.hands[seat][: deal.rules.pass_size] if deal.passing else deal.legal()
                    )
                    yield author, owed.move(dealing, known, seat, cards)

    def absences(self):
        """What they would send if one of them left or went missing."""
        state = self.log.state
        for author, key in enumerate(KEYS):
            if state.started and key in state.present:
                yield author, owed.departure(state, self.knowledge(key), key)
                for other in state.present:
                    if other != key:
                        yield author, owed.vote(state, self.knowledge(key), (other,))


OPENING = ev.Open(bytes(16), "Kitchen", "Ani", (("deals", 2), ("passing", "left")))
SEATING = [(1, ev.Sit(b"", "Ben")), (2, ev.Sit(b"", "Chen", 3)), (0, ev.Start())]
AT_ANY_TIME = [
    *(ev.Sit(b"", "Dev"), ev.Sit(PHONE, "Eve", 2), ev.Stand(b""), ev.Stand(PHONE)),
    *(ev.Swap(0, 1), ev.SetBot(2, "easy"), ev.SendAway(KEYS[1].hex(), True), ev.Start()),
    *(ev.TeaBreak(b"", True), ev.TeaBreak(b"", False), ev.KeepWaiting(True)),
    *(ev.Autopilot(b"", True), ev.Asleep(PHONE, True), ev.Continue(bytes(16)), ev.Close()),
]


@cache
def _match():
    table = Table(Log(), {})
    tables, opening = [table.copy()], [(0, OPENING), *SEATING]
    while step := opening.pop(0) if opening else next(table.owed(), None):
        table.append(*step)
        tables.append(table.copy())
    return tables


def finished():
    return _match()[-1].log


@cache
def situations():
    """From before the table is opened until after it is closed; also with one machine gone."""

    def is_notable(table):
        state = table.log.state
        if state is None or state.live is None:
            return True
        return not state.results and state.live.played in (0, 1, 6, 51, 52)

    notable = list(filter(is_notable, _match()))
    for stage in ("unmask", "pass", "play", "reveal"):
        table = next(t for t in notable[1:] if t.log.state.live and t.log.state.live.stage == stage)
        for voter in (0, 1):
            table = table.copy()
            table.append(voter, owed.vote(table.log.state, table.known[KEYS[voter]], (KEYS[2],)))
            notable.append(table)
    return notable
