"""TableViews of a seeded match at any moment, for any rules and any viewer, without a node.

sample = SampleDeal(Rules(players=5), seed=3, number=2, you=None)
sample.passing(), sample.after(7), sample.my_turn(), sample.scored(), list(sample.views())
"""

import random
from dataclasses import replace

from msgspec.structs import asdict
from msgspec.structs import replace as changed

from lanhearts.rules import Deal, Position, Rules, cards, outcome
from lanhearts.views import Actions, DealResult, DealView, Leaving, Player, SeatView, TableView

NAMES = ("Ani", "Aram", "Նարե", "Grandma Rose", "Davit", "Mariam")
PORTRAITS = ("long-hair", "beard", "plaits", "bun", "glasses", "curls")


def played_out(rules, number, scores, chance):
    """A whole deal of random legal moves, with every hand open."""
    deck, size = chance.sample(rules.deck, len(rules.deck)), rules.hand_size
    hands = tuple(cards(deck[seat * size :][:size]) for seat in range(rules.players))
    passing = rules.pass_offset(number)
    passes = tuple(cards(chance.sample(h, rules.pass_size)) if passing else None for h in hands)
    deal = Deal.start(rules, number, hands, passes)
    while deal.phase == "play":
        deal = deal.play(deal.turn, chance.choice(deal.legal()))
    return Position(rules, number, tuple(scores), hands, passes, deal.plays), deal


class SampleDeal:
    """Deal `number` of a match, as seat `you` sees it; None is a spectator.

    `bots` are seats. With `moon`, someone shoots it in this deal. With `all_open` no hand is
    hidden, as in a replay. Every method takes fields of TableView to override.
    """

    def __init__(
        self,
        rules=None,
        *,
        seed=1,
        number=1,
        you=0,
        names=NAMES,
        bots=(),
        moon=False,
        all_open=False,
    ):
        self.rules = rules = rules or Rules()
        self.number, self.you, self.all_open = number, you, all_open
        self.players = tuple(
            Player(name=f"Bot {seat + 1}")
            if seat in bots
            else Player(name=name, person=f"p{seat}", portrait=PORTRAITS[seat])
            for seat, name in enumerate(names[: rules.players])
        )
        chance, scores = random.Random(seed), (0,) * rules.players
        self.results = ()
        while len(self.results) < number:
            current = len(self.results) + 1
            self.position, deal = played_out(rules, current, scores, chance)
            scored = outcome(deal, current, scores)
            if moon and current == number and scored.shooter is None:
                continue
            scores, self.winners = scored.scores, scored.winners
            result = DealResult(
                position=self.position,
                players=self.players,
                points=deal.points,
                scores=scores,
                shooter=scored.shooter,
                sun=scored.sun,
            )
            self.results += (result,)

    @property
    def plays(self):
        return self.position.plays

    def waiting(self, people=2, **changes):
        seats = self._seats((0,) * self.rules.players)
        chairs = tuple(each if seat < people else None for seat, each in enumerate(seats))
        levels = ("normal",) * self.rules.players
        fields = {"seats": chairs, "chair_levels": levels, "results": ()}
        return self._view("waiting", None, fields | changes)

    def dealing(self, **changes):
        return self._view("dealing", None, changes)

    def passing(self, passed=(), **changes):
        """The seats in `passed` have chosen. In a deal without a pass, the same as `after(0)`."""
        if not self.rules.pass_offset(self.number):
            return self.after(0, **changes)
        chosen = [seat in passed for seat in range(self.rules.players)]
        passes = tuple(g if c else None for g, c in zip(self.position.passes, chosen, strict=True))
        seen = self._seen(replace(self.position, passes=passes, plays=()))
        deal = DealView.of(seen, attempt=self.number, passed=chosen, passing=True)
        return self._view("pass", deal, changes)

    def after(self, plays, **changes):
        """After so many cards have been played."""
        seen = self._seen(replace(self.position, plays=self.plays[:plays]))
        deal = DealView.of(seen, attempt=self.number, passing=False)
        return self._view("play" if plays < len(self.plays) else "audit", deal, changes)

    def my_turn(self, trick=0, **changes):
        """The viewer is to play to this trick, counting from 0."""
        turns = [index for index, play in enumerate(self.plays) if play.seat == self.you]
        return self.after(turns[trick], **changes)

    def scored(self, **changes):
        """Between deals; or over, if this deal ended the match."""
        fields = {
            "phase": "over" if self.winners else "between",
            "winners": self.winners,
            "results": self.results,
            "seats": self._seats(self.results[-1].scores),
        }
        return self.after(len(self.plays), **(fields | changes))

    def views(self):
        """Every view of the deal, in order."""
        yield self.dealing()
        if self.rules.pass_offset(self.number):
            for count in range(self.rules.players):
                yield self.passing(range(count))
        for plays in range(len(self.plays) + 1):
            yield self.after(plays)
        yield self.scored()

    def _seen(self, position):
        if self.all_open:
            return replace(position, seat=self.you)
        if self.you is None:
            hidden = (None,) * self.rules.players
            return replace(position, hands=hidden, passes=hidden)
        return position.seen_by(self.you)

    def _seats(self, scores):
        return tuple(
            SeatView(**asdict(player), bot=not player.person, score=score)
            for player, score in zip(self.players, scores, strict=True)
        )

    def _view(self, phase, deal, changes):
        fields = {
            "id": "5a3f1e0c9b7d2468",
            "match": "5a3f1e0c9b7d2468",
            "name": "Kitchen",
            "rules": self.rules,
            "phase": phase,
            "seats": self._seats(self.position.scores),
            "you": self.you,
            "creator": self.you == 0,
            "host": self.players[0].name,
            "address": "192.0.2.7:41414",
            "deal": deal,
            "results": self.results[:-1],
            "must_move": bool(deal and deal.legal),
        }
        view = TableView(**(fields | changes))
        turn = f"{self.number}.{phase}.{len(deal.position.plays)}" if view.must_move else ""
        return changed(view, **({"actions": usual_actions(view), "turn_id": turn} | changes))


def usual_actions(view):
    """Roughly what a node offers with this view. window/monkey.py has the real thing."""
    seats, seated, deal, hold = (
        list(enumerate(view.seats)),
        view.you is not None,
        view.deal,
        view.hold,
    )
    free = tuple(n for n, seat in seats if not (seat and seat.person))
    others = tuple(n for n, seat in seats if seat and seat.person and n != view.you)
    kind, waiting = hold and hold.kind, view.phase == "waiting"
    if view.phase == "over":
        return Actions(say=True)
    if kind == "stuck":
        may_go_on = seated and not hold.go_on_in_s
        return Actions(say=True, go_on=may_go_on, leave=Leaving(resumable=seated))
    if not seated:
        return Actions(say=True, sit=free)
    anywhere = Actions(say=True, send_away=others if view.creator else ())
    if waiting:
        return changed(anywhere, swap_seats=True, set_bot=free, set_rules=True, start=True)
    slow = [n for n in others if view.phase == "pass" and not deal.passed[n]]
    slow += [n for n in others if view.phase == "play" and deal.turn == n]
    return changed(
        anywhere,
        hint=view.must_move,
        call_break=kind != "break",
        end_break=kind == "break",
        keep_waiting=kind == "absent" and hold.seconds_left is not None,
        stop_waiting=kind == "absent" and hold.seconds_left is None,
        autopilot=not view.seats[view.you].bot,
        take_over=view.seats[view.you].bot,
        nudge=() if hold else tuple(slow),
        leave=Leaving(resumable=True, play_on=bool(others), stop=bool(others)),
    )


def finished_match(rules=None, **options):
    """The view when the whole match is over."""
    number = 1
    while not (sample := SampleDeal(rules, number=number, **options)).winners:
        number += 1
    return sample.scored()
