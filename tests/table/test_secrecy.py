"""Mid-deal, a machine turns all that it has received and stored against the other hands."""

from contextlib import suppress
from itertools import combinations, product

import pytest

from lanhearts.fair import CARD_POINTS, Secret, xor
from lanhearts.rules import Card
from lanhearts.table import events as ev
from lanhearts.views import intents
from tests.sim.home import Home
from tests.sim.tables import gather, in_phase, play_until, played, session, state

CARDS = dict(zip(CARD_POINTS, Card, strict=True))


class Wiretap(Home):
    def __init__(self, seed):
        super().__init__(seed)
        self.received = {}

    def delivered(self, sender, receiver, data):
        self.received.setdefault(receiver, []).append(data)


@pytest.fixture(scope="module")
def mid_deal():
    home, *laptops = gather("HABCD", home=Wiretap(seed=5), seated=False, auto=False, start=False)
    spectator = home.add("S")
    spectator.act(intents.Join(watch=True))
    play_until(home, lambda: spectator.table and played(spectator, 10)())
    home.run(1)
    return home, {laptop.name: laptop for laptop in [*laptops, spectator]}


def possessions(home, laptop):
    stored = [e.data for k, row in laptop.disk.rows.items() if k[0] == "log" for e in row.entries]
    seeds = [row for key, row in laptop.disk.rows.items() if key[0] == "seed"]
    return b"".join([*home.received[laptop], *stored, *seeds]), [
        Secret(seed).child() for seed in seeds
    ]


def cards_within_reach(laptop, secrets):
    """Strips its own mask from every point, and tries its own key on everything sealed."""
    dealing = state(laptop).live
    events = [event for _, event in dealing.steps]
    points = [p for e in events if isinstance(e, ev.Shuffle | ev.Unmask) for p in e.points]
    found = {CARDS[p] for p in points if p in CARDS}
    for secret in secrets:
        # Its own output is its own input shuffled, which tells nothing about the final order.
        later = [p for e in events if isinstance(e, ev.Unmask) for p in e.points]
        found |= {CARDS[p] for p in secret.unmask(later) if p in CARDS}
        for seat, sealed in dealing.pass_sealed.items():
            with suppress(ValueError):
                names = secret.unseal(dealing.label("pass", bytes([seat])), sealed).decode()
                found |= {Card(names[n : n + 2]) for n in range(0, 6, 2)}
    return found


@pytest.mark.parametrize("name", "HABCDS")
def test_no_other_machines_unplayed_card_can_be_told(mid_deal, name):
    home, laptops = mid_deal
    laptop = laptops[name]
    everything, secrets = possessions(home, laptop)
    deal, you = laptop.table.deal, laptop.table.you
    own = set() if you is None else {*deal.position.hands[you], *deal.received}
    assert len(own) == (16 if name in "ABCD" else 0)
    assert cards_within_reach(laptop, secrets) == own
    for other in (laptops[each] for each in "ABCD" if each != name):
        secret = session(other).keeper.known.secret
        assert secret.seed not in everything and secret.parent.seed not in everything
        assert not any(share in everything for share in secret.shares(3))


@pytest.mark.parametrize("name", "HS")
def test_a_seatless_host_and_a_spectator_are_shown_no_hidden_card(mid_deal, name):
    deal = mid_deal[1][name].table.deal
    assert set(deal.hands) == set(deal.position.hands) == set(deal.position.passes) == {None}
    assert not (deal.gave or deal.received or deal.legal)


def test_a_keeper_is_not_shown_the_hands_of_the_bots_that_it_keeps():
    home, a = gather("A", auto=False)
    home.run_until(in_phase("pass", a))
    assert [hand is not None for hand in a.table.deal.hands] == [True, False, False, False]
    assert [seat.keeper for seat in a.table.seats] == ["", "A", "A", "A"]


def test_bots_are_kept_by_a_seatless_host_or_else_shared_out():
    home, _, a, _ = gather("HAB", seated=False, auto=False)
    home.run_until(in_phase("pass", a))
    assert [seat.keeper for seat in a.table.seats] == ["", "", "H", "H"]
    home, a, _ = gather("AB", auto=False)
    home.run_until(in_phase("pass", a))
    assert [seat.keeper for seat in a.table.seats] == ["", "", "A", "B"]


def test_the_slots_of_a_pass_do_not_follow_the_order_of_its_cards(mid_deal):
    for slots in state(mid_deal[1]["S"]).live.pass_slots.values():
        assert list(slots) == sorted(slots)


def test_only_all_the_shares_together_make_the_seed():
    secret = Secret(bytes(range(32)))
    shares = secret.shares(4)
    assert xor(shares) == secret.seed
    assert all(xor(some) != secret.seed for n in (1, 2, 3) for some in combinations(shares, n))


def seeds_within_reach(laptop):
    """Opens everything sealed with every key that it has or finds, and combines what comes out."""
    dealing, events = state(laptop).live, session(laptop).replica.log.events
    texts = [session(laptop).replica.log.read(data).body.event for data in events[1:]]
    sealed = [box for e in texts if isinstance(e, ev.Shuffle) for box in e.shares]
    sealed += [e.share for e in texts if isinstance(e, ev.Missing)]
    sealed += [box for e in texts if isinstance(e, ev.Depart) for box in (e.seed, *e.entrusted)]
    labels = [dealing.label(why, k) for why in ("share", "handover") for k in dealing.keepers]
    root = laptop.disk.seed(dealing.table_id, dealing.attempt)
    seeds = {root, Secret(root).child().seed}
    for _ in dealing.keepers:
        parts = set()
        for secret, label, box in product(map(Secret, seeds), labels, sealed):
            with suppress(ValueError):
                parts.add(secret.unseal(label, box))
        tries = {xor(some) for n in range(1, 5) for some in combinations(parts, n)}
        tries |= {Secret(seed).child().seed for seed in tries}
        seeds |= {seed for seed in tries for k in dealing.keepers if dealing.is_seed_of(k, seed)}
    return {
        state(laptop).names[k] for k in dealing.keepers for s in seeds if dealing.is_seed_of(k, s)
    }


def crash(laptop):
    laptop.crash()


def leave(laptop):
    laptop.act(intents.Leave())


def play_on(laptop):
    laptop.act(intents.Leave(play_on=True))


@pytest.mark.parametrize("goes", [crash, leave, play_on])
@pytest.mark.parametrize("names", ["ABC", "ABCD"])
def test_a_caretaker_can_rebuild_no_seed_but_the_one_it_was_given(names, goes):
    home, *laptops, gone = gather(names, auto=False)
    play_until(home, played(gone, 6))
    goes(gone)
    home.run(8)
    [handover] = state(laptops[0]).live.handovers
    for laptop in laptops:
        given = {gone.name} if laptop.key == handover.caretaker else set()
        assert seeds_within_reach(laptop) == {laptop.name} | given


def test_a_leaving_caretaker_does_not_pass_on_a_hand_whose_owner_is_back():
    home, *_, d = gather(auto=False)
    play_until(home, played(d, 6))
    d.freeze()
    home.run(8)
    d.thaw()
    home.run(2)
    leave(home.by_key[state(d).live.handovers[0].caretaker])
    home.run(2)
    last = state(d).live.handovers[-1]
    heir = home.by_key[last.caretaker]
    assert heir is not d and seeds_within_reach(heir) == {heir.name, state(d).names[last.keeper]}
