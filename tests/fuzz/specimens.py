"""Honest matches of three machines in each format, stopped in every situation, to try junk on."""

from copy import copy
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace

import msgspec

from lanhearts.fair import Signer
from lanhearts.fair.secret import Secret
from lanhearts.node.lobby.opening import next_room
from lanhearts.table import events as ev
from lanhearts.table import formats, owed
from lanhearts.table.dealing import own_secret
from lanhearts.table.knowledge import Knowledge
from lanhearts.table.log import Log

SIGNERS = [Signer(bytes([n]) * 32) for n in range(4)]  # the last is a stranger
KEYS = [signer.key for signer in SIGNERS]
FORMATS = range(1, formats.NEWEST + 1)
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
        for key in KEYS if state.dealing else ():
            if known := self.knowledge(key):
                known.learn(state.dealing)

    def then(self, *steps):
        table = self.copy()
        for step in steps:
            table.append(*step)
        return table

    def knowledge(self, key):
        """None unless this machine has the seed that it committed to, or may borrow cards."""
        state, known = self.log.state, self.known.get(key)
        dealing = state.dealing
        keeps = dealing and key in dealing.keepers and key not in dealing.seedless
        if dealing and state.format > 1 and not (keeps or dealing.held_by(key)):
            if not known or known.attempt != dealing.attempt or known.secret.parent:
                known = self.known[key] = Knowledge(key, dealing.attempt, Secret(key))
            return known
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
                self.known[key] = Knowledge(key, state.attempt, own_secret(state.format, seed))
                yield author, owed.commit(state, self.known[key])
            elif (dealing := state.live) and (known := self.knowledge(key)):
                events = owed.owed(dealing, known) + owed.requests_for_cards(state, known)
                yield from ((author, event) for event in events)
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


_OPENED = bytes(16), "Kitchen", "Ani", (("deals", 2), ("passing", "left"))
OPENINGS = {1: ev.Open(*_OPENED), 2: ev.Open2(*_OPENED)}
SEATING = [(1, ev.Sit(b"", "Ben")), (2, ev.Sit(b"", "Chen", 3)), (0, ev.Start())]
AT_ANY_TIME = [
    *(ev.Sit(b"", "Dev"), ev.Sit(PHONE, "Eve", 2), ev.Stand(b""), ev.Stand(PHONE)),
    *(ev.Swap(0, 1), ev.SetBot(2, "easy"), ev.SendAway(KEYS[1].hex(), True), ev.Start()),
    *(ev.TeaBreak(b"", True), ev.TeaBreak(b"", False), ev.KeepWaiting(True)),
    *(ev.Autopilot(b"", True), ev.Asleep(PHONE, True), ev.Continue(bytes(16)), ev.Close()),
    *(ev.SetRules((("players", 3), ("moon", "safe"))), ev.SetBot(2, "casual"), ev.Adjourn()),
    *(ev.Ready(b"", True, 0), ev.Profile(b"", "Ben", "owl"), ev.NewBrowser(PHONE)),
]


def of_the_moment(state):
    """Events that name the deal or the epoch, whether or not anyone honest would send them."""
    attempt, played = state.attempt, state.live.played if state.live else 0
    leader = state.live and state.live.public.turn
    return [
        *(ev.Back(state.epoch), ev.SeedLost(state.epoch), ev.Proceed(b"", attempt)),
        *(ev.Claim(attempt, played, leader or 0), ev.AskCards(attempt, 3, None)),
    ]


@cache
def _match(table_format):
    table = Table(Log(), {})
    tables, opening = [], [(0, OPENINGS[table_format]), *SEATING]
    while step := opening.pop(0) if opening else next(table.owed(), None):
        table.append(*step)
        tables.append(table.copy())
    return tables


def finished(table_format=formats.NEWEST):
    return _match(table_format)[-1].log


def next_opening():
    return msgspec.structs.replace(next_room(finished().state, KEYS[0], KEYS[:3]), seated=False)


@cache
def situations():
    """From before a table is opened until after it is closed, and the evening's next room."""
    nothing = Table(Log(), {})
    return [
        nothing,
        *(t for n in FORMATS for t in _in_format(n)),
        nothing.then((0, next_opening())),
    ]


def _in_format(table_format):
    def is_notable(table):
        state = table.log.state
        return state.live is None or (not state.results and state.live.played in (0, 1, 8, 51, 52))

    notable = list(filter(is_notable, _match(table_format)))
    yield from notable
    for stage in ("unmask", "pass", "play", "reveal"):
        table = next(t for t in notable if t.log.state.live and t.log.state.live.stage == stage)
        yield table.then((1, ev.Continue(bytes(16))))
        if table_format > 1 and stage != "reveal":
            table = table.then((2, ev.SeedLost(table.log.state.epoch)))
        for voter in (0, 1):
            vote = owed.vote(table.log.state, table.known[KEYS[voter]], (KEYS[2],))
            yield (table := table.then((voter, vote)))
        if table_format > 1 and stage != "reveal":  # It is back without its seed, and borrows.
            yield (table := table.then((2, ev.Back(table.log.state.epoch))))
            asking = owed.requests_for_cards(table.log.state, table.knowledge(KEYS[2]))
            yield (table := table.then((2, *asking)))
            if shown := [step for step in table.owed() if isinstance(step[1], ev.ShowCards)]:
                yield table.then(*shown)
