"""One machine departs from the protocol in one way. Every other machine must name it."""

from functools import partial

import pytest
from msgspec.structs import replace

from lanhearts.fair import CARD_POINTS, Secret, seal
from lanhearts.node.messages import Events, Propose, pack_frame
from lanhearts.rules import Card
from lanhearts.table import events as ev
from lanhearts.table import first_cheat, lending, read_record
from lanhearts.table.absence import caretaker_for
from lanhearts.table.envelope import Body, wrap
from lanhearts.table.knowledge import Knowledge
from lanhearts.table.owed import commit
from lanhearts.table.play import digest
from lanhearts.views import intents
from tests.sim.home import Home
from tests.sim.shortcuts import remembered
from tests.sim.tables import (
    Phone,
    gather,
    in_phase,
    mid_deal,
    play_until,
    played,
    session,
    state,
    told,
)


@pytest.fixture(autouse=True)
def real_ciphers_once():
    with remembered():
        yield


def tamper(laptop, kind, change):
    """From now on this machine passes each event of a kind through `change` before signing it."""
    keeper = session(laptop).keeper
    honest, forged = keeper.owed, {}

    def owed(now, state):
        events = honest(now, state)
        for event in events:
            if isinstance(event, kind) and event not in forged:
                forged[event] = change(event, state.live, keeper.known) or event
        return [forged.get(event, event) for event in events]

    keeper.owed = owed


def swapped(points):
    return (points[-1], *points[1:-1], points[0])


def false_seed(event, dealing, known):
    return replace(event, seed=bytes(32))


def false_deal_key(event, dealing, known):
    return replace(event, deal_key=CARD_POINTS[0])


def false_escrow_key(event, dealing, known):
    return replace(event, escrow_key=CARD_POINTS[0])


def unusable_deal_key(event, dealing, known):
    return replace(event, deal_key=bytes(32))


def duplicated_card(event, dealing, known):
    return replace(event, points=(event.points[1], *event.points[1:]))


def disguised_duplicate(event, dealing, known):
    twin = event.points[1][:31] + bytes([event.points[1][31] | 0x80])
    return replace(event, points=(twin, *event.points[1:]))


def swapped_cards(event, dealing, known):
    return replace(event, points=swapped(event.points))


def missing_card(event, dealing, known):
    return replace(event, points=event.points[1:])


def low_order_point(event, dealing, known):
    return replace(event, points=(bytes(32), *event.points[1:]))


def false_shares(event, dealing, known):
    return replace(event, shares=swapped(event.shares))


def other_cards_passed(event, dealing, known):
    gift = known.gift(event.seat)
    # The opening card must arrive, or nobody would ever lead.
    kept = [card for card in known.dealt[event.seat] if (card in gift) == (card == Card.C2)]
    kept.sort(key=lambda card: card != Card.C2)
    key = dealing.commits[dealing.seat_keepers[dealing.receiver(event.seat)]].deal_key
    label = dealing.label("pass", bytes([event.seat]))
    return replace(event, sealed=seal(key, label, "".join(sorted(kept[:3])).encode()))


def unreadable_pass(event, dealing, known):
    return replace(event, sealed=b"junk")


def card_not_held(event, dealing, known):
    seen = {*known.deal(dealing, event.seat).hands[event.seat]}
    seen |= {card for _, card in dealing.public.plays}
    if event.step > 8:
        return replace(event, card=next(card for card in Card if card not in seen))


def card_played_before(event, dealing, known):
    return replace(event, card=Card.C2) if event.step > 4 else None


def revoke(event, dealing, known):
    deal = known.deal(dealing, event.seat)
    for card in deal.hands[event.seat]:
        if deal.refusal(event.seat, card) == "must-follow-suit":
            return replace(event, card=card)


def groundless_reveal(event, dealing, known):
    return ev.Reveal(event.attempt, known.unshared.seed, digest(dealing, True), True)


CHEATS = [
    (ev.Reveal, false_seed, "false-seed"),
    (ev.Commit, false_deal_key, "false-seed"),
    (ev.Commit, false_escrow_key, "false-seed"),
    (ev.Commit, unusable_deal_key, "false-seed"),
    (ev.Shuffle, duplicated_card, "false-shuffle"),
    (ev.Shuffle, disguised_duplicate, "false-shuffle"),
    (ev.Shuffle, swapped_cards, "false-shuffle"),
    (ev.Shuffle, missing_card, "false-shuffle"),
    (ev.Shuffle, low_order_point, "false-shuffle"),
    (ev.Shuffle, false_shares, "false-escrow"),
    (ev.Unmask, duplicated_card, "false-unmask"),
    (ev.Unmask, swapped_cards, "false-unmask"),
    (ev.Unmask, low_order_point, "false-unmask"),
    (ev.PassCards, other_cards_passed, "false-pass"),
    (ev.PassCards, unreadable_pass, "false-pass"),
    (ev.PlayCard, card_not_held, "card-not-held"),
    (ev.PlayCard, card_played_before, "card-not-held"),
    (ev.PlayCard, revoke, "illegal-play"),
    (ev.PlayCard, groundless_reveal, "groundless-reveal"),
]


def table_with_a_spectator(**options):
    home, *laptops = gather("ABC", start=False, **options)
    spectator = home.add("S")
    spectator.act(intents.Join(watch=True))
    home.run_until(lambda: spectator.table)
    return home, *laptops, spectator


@pytest.mark.parametrize("position", [0, 2], ids=["the host", "the last to shuffle"])
@pytest.mark.parametrize(
    ("kind", "change", "cheat"), CHEATS, ids=[f"{k.__name__}: {c.__name__}" for k, c, _ in CHEATS]
)
def test_the_audit_names_the_cheat_who_takes_a_moon(kind, change, cheat, position):
    home, *laptops = table_with_a_spectator()
    crook = laptops[position]
    tamper(crook, kind, change)
    crook.act(intents.Start())
    home.run_until(in_phase("over", *laptops), every_s=0.2)
    for laptop in laptops:
        [result] = laptop.table.results
        assert (result.cheat, result.named, result.verified) == (cheat, (crook.name,), False)
        assert result.scores == tuple(26 * (seat == position) for seat in range(4))
    assert f"signed by {crook.name}," in first_cheat(laptops[-1].filed[0][1])


def test_withholding_the_seed_does_not_hide_a_cheat():
    home, a, b, c, _ = table_with_a_spectator()
    tamper(c, ev.Shuffle, swapped_cards)
    withhold(c)
    a.act(intents.Start())
    home.run_until(in_phase("over", a, b), every_s=0.2)
    assert (a.table.results[0].cheat, a.table.results[0].named) == ("false-shuffle", ("C",))


def withhold(laptop):
    tamper(laptop, ev.Reveal, lambda event, *_: replace(event, attempt=99))


def test_a_deal_that_was_played_out_is_void_when_a_seed_never_comes():
    home, a, b = gather("AB", start=False)
    withhold(b)
    a.act(intents.Start())
    home.run_until(lambda: a.table.voids, every_s=0.2)
    [void] = a.table.voids
    assert (void.after, void.missing, sum(void.points)) == (0, ("B",), 26)
    assert not a.table.results


def twice_each(event, dealing, known):
    """Half the cards twice over, disguised so that only the audit can tell."""
    half = event.points[:26]
    return replace(event, points=(*half, *(p[:31] + bytes([p[31] | 0x80]) for p in half)))


@pytest.mark.parametrize("change", [swapped_cards, twice_each])
def test_of_two_keepers_a_host_that_passes_over_the_others_seed_is_still_audited(change):
    home, a, b = gather("AB", start=False)
    tamper(a, ev.Shuffle, change)
    pass_over(a, b)
    a.act(intents.Start())
    home.run_until(lambda: b.table.results, every_s=0.2)
    [result] = b.table.results
    assert (result.cheat, result.named, result.scores) == ("false-shuffle", ("A",), (26, 0, 0, 0))


@pytest.mark.parametrize("ignores_all", [False, True])
def test_a_host_that_cheats_and_withholds_its_seed_keeps_no_point_and_traps_nobody(ignores_all):
    home, a, b = gather("AB", start=False)
    tamper(a, ev.Shuffle, swapped_cards)
    withhold(a)
    pass_over(a, b)
    a.act(intents.Start())
    home.run_until(in_phase("audit", b), every_s=0.02)
    if ignores_all:
        session(a).replica.order = lambda *_: None
    home.run_until(lambda: b.table.actions.go_on, within_s=30, every_s=0.2)
    b.act(intents.ContinueWithBots())
    home.run_until(in_phase("over", b), every_s=0.2)
    assert [void.missing for void in b.table.voids] == [("A",)]
    assert b.table.results[0].shufflers == ("B",)


def false_hand(event, dealing, known):
    hand = known.dealt[event.seat]
    other = next(card for card in Card if card not in hand)
    secret = known.secrets[dealing.seat_keepers[event.seat]]
    return replace(
        event, sealed=lending.sealed_hand(dealing, secret, event, (other, *hand[1:]), ())
    )


@pytest.mark.parametrize("change", [false_hand, unreadable_pass])
def test_false_cards_shown_to_a_latecomer_are_held_against_their_keeper(change):
    home, a = gather("A", auto=False, start=False, rules={"passing": "none"})
    tamper(a, ev.ShowCards, change)
    a.act(intents.Start())
    home.run_until(lambda: a.table.must_move)
    late = home.add("L", finish_settled=False)
    late.act(intents.Join(a.table.id, seat=1))
    home.run_until(lambda: late.table)
    play_until(home, in_phase("over", a, late))
    assert (late.table.results[0].cheat, late.table.results[0].named) == ("false-hand", ("A",))


def test_a_false_claim_costs_a_moon():
    def claim_at_once(event, dealing, known):
        if dealing.public.tricks and not dealing.public.trick and dealing.claimed is None:
            return ev.Claim(event.attempt, event.step, event.seat)

    home, a, b = gather("AB", start=False)
    tamper(b, ev.PlayCard, claim_at_once)
    keeper = session(b).keeper
    forged = keeper.owed
    keeper.owed = lambda now, state: (
        forged if state.live and state.live.claimed is None else partial(type(keeper).owed, keeper)
    )(now, state)
    a.act(intents.Start())
    home.run_until(in_phase("over", a), every_s=0.2)
    assert (a.table.results[0].cheat, a.table.results[0].named) == ("false-claim", ("B",))


def test_leaving_with_a_false_seed_buys_no_new_deal(monkeypatch):
    home, a, b, c = gather("ABC", auto=False)
    play_until(home, played(a, 6))
    monkeypatch.setattr("lanhearts.table.escrow.seal_part", lambda *_: b"junk")
    c.act(intents.Leave())
    home.run_until(in_phase("over", a, b))
    assert (a.table.results[0].cheat, a.table.results[0].named) == ("false-escrow", ("C",))


def test_releasing_a_false_share_is_held_against_its_signer_not_the_absent():
    home, a, b, c, d = gather(auto=False)
    play_until(home, played(a, 6))
    watch = session(c).absence
    honest = watch.owed
    watch.owed = lambda *given: [replace(vote, share=b"junk") for vote in honest(*given)]
    d.crash()
    home.run_until(in_phase("over", a, b))
    assert (a.table.results[0].cheat, a.table.results[0].named) == ("false-escrow", ("C",))


def test_the_host_alone_cannot_have_a_present_player_called_missing():
    home, a, _, c = gather("ABC", auto=False)
    play_until(home, played(a, 6))
    session(a).absence._to_call_missing = lambda state: () if state.absence_vote else (c.key,)
    home.run(20)
    assert not state(a).live.handovers and not state(a).away


def order_unchecked(home, host, data):
    host.happen(lambda: session(host).replica.raft.propose(host.machine._clock.now, data))
    home.run(0.5)


def test_a_move_that_the_host_forged_is_dropped_and_the_host_named():
    home, a, b, c = gather("ABC", auto=False)
    play_until(home, played(a, 5))
    home.run(0.5)
    log, before = session(a).replica.log, state(b)
    signed = log.sign(a.signer, ev.Stand(b""), counter=500).data
    order_unchecked(home, a, b.key + signed[32:])
    assert state(c) == before
    assert [(n.code, n.name) for n in c.view.notices] == [("forged-event", "A")]


def test_a_replayed_event_changes_nothing():
    home, a, b, c = gather("ABC", auto=False)
    home.run_until(in_phase("pass", a, b, c))
    b.act(intents.TeaBreak())
    home.run(0.5)
    the_break = session(a).replica.log.events[-1]
    b.act(intents.TeaBreak(on=False))
    home.run(0.5)
    order_unchecked(home, a, the_break)
    assert not state(c).break_by and told(c) == []


def test_nobody_moves_for_a_seat_that_they_do_not_keep():
    home, a, b, c = gather("ABC", auto=False)
    play_until(home, played(a, 5))
    home.run(0.5)
    before, log = state(c), session(a).replica.log
    mover = next(laptop for laptop in (a, b, c) if laptop.table.must_move)
    other = b if mover is not b else c
    move = ev.PlayCard(0, before.live.played, mover.table.you, mover.table.deal.legal[0])
    order_unchecked(home, a, log.sign(other.signer, move).data)
    assert state(c) == before


def test_an_event_signed_for_another_table_is_not_ordered():
    home, a, b, _ = gather("ABC", start=False)
    log = session(b).replica.log
    elsewhere = wrap(b.signer, bytes(16), Body(9, len(log), log.hashes[-1], ev.Start()))
    b.send(a.key, pack_frame(Propose(elsewhere.data)))
    home.run(1)
    assert not state(a).started


def test_a_host_that_shows_two_histories_is_found_out():
    home, a, b, c = gather("ABC", auto=False, home=Home(seed=3))
    home.run_until(in_phase("pass", a, b, c))
    replica = session(a).replica
    shown_to_b, shown_to_c = (
        replica.log.sign(a.signer, event).data
        for event in (ev.TeaBreak(b"", True), ev.KeepWaiting(True))
    )
    send = a.send
    assert len(shown_to_b) > len(shown_to_c)

    def two_faced(peer, frame):
        if peer == c.key and getattr(frame, "entries", None):
            swap = (
                replace(e, data=shown_to_c) if e.data == shown_to_b else e for e in frame.entries
            )
            frame = replace(frame, entries=tuple(swap))
        if not hasattr(frame, "hears"):  # its own pings would give it away
            send(peer, pack_frame(frame))

    replica.send = two_faced
    order_unchecked(home, a, shown_to_b)
    home.run(1)
    found = [laptop.view.failure for laptop in (b, c) if laptop.view.failure]
    assert found and all((each.code, each.name) == ("two-histories", "A") for each in found)


def test_engines_that_disagree_stop_with_the_name_of_the_other():
    home, a, b = gather("AB", start=False)
    tamper(b, ev.Reveal, lambda event, *_: replace(event, digest=bytes(32)))
    a.act(intents.Start())
    home.run_until(lambda: a.view.failure, every_s=0.2)
    assert (a.view.failure.code, a.view.failure.name) == ("engines-disagree", "B")


def pass_over(host, *victims):
    """The host never orders these machines' reveals."""
    replica = session(host).replica
    order, keys = replica.order, [victim.key for victim in victims]

    def choosy(now, sender, data, able):
        if sender not in keys or not isinstance(replica.log.read(data).body.event, ev.Reveal):
            order(now, sender, data, able)

    replica.order = choosy


def test_a_host_cannot_hide_its_cheating_by_passing_over_the_reveals_of_others():
    home, a, b, c, d = gather(start=False)
    tamper(a, ev.Shuffle, swapped_cards)
    pass_over(a, b, c)
    a.act(intents.Start())
    home.run_until(lambda: session(d).stuck, every_s=0.2)
    d.act(intents.ContinueWithBots())
    home.run_until(lambda: d.table and d.table.results)
    assert (d.table.results[0].cheat, d.table.results[0].named) == ("false-shuffle", ("A",))


def test_a_false_key_is_not_held_against_whoever_then_closes_a_lid():
    home, a, _, c, d = gather(start=False, auto=False, rules={"passing": "none"})
    tamper(c, ev.Commit, false_escrow_key)
    a.act(intents.Start())
    play_until(home, played(a, 6))
    d.crash()
    home.run_until(lambda: a.table.results, every_s=0.2)
    assert (a.table.results[0].cheat, a.table.results[0].named) == ("false-seed", ("C",))


def test_a_false_digest_is_no_way_out_of_the_audit():
    home, a, b, c = gather("ABC", start=False)
    tamper(c, ev.Shuffle, swapped_cards)
    tamper(c, ev.Reveal, lambda event, *_: replace(event, digest=bytes(32)))
    a.act(intents.Start())
    home.run_until(in_phase("over", a, b), every_s=0.2)
    assert a.table.results[0].named == ("C",)


def test_a_cheat_cannot_take_another_name_before_the_audit():
    home, a, _, c = gather("ABC", start=False, auto=False)
    tamper(c, ev.Shuffle, swapped_cards)
    a.act(intents.Start())
    play_until(home, played(a, 6))
    c.machine.people.seat_requests[b""] = "B", 2
    session(c).requests.add(ev.Stand(b""))
    play_until(home, in_phase("over", a))
    assert a.table.results[0].named == ("C",)


def test_one_of_two_cannot_call_the_live_host_missing_for_a_new_deal():
    home, a, b = gather("AB", auto=False)
    play_until(home, played(a, 6))
    session(b).absence._to_call_missing = lambda state: (a.key,)
    home.run(2)
    assert state(a).attempt == 0


def test_a_spectator_cannot_end_a_table_with_a_log_of_its_own_making():
    home, a = gather("A", auto=False, start=False)
    x = home.add("X")
    x.act(intents.Join(watch=True))
    home.run(2)
    log = session(x).replica.log.copy()
    shared, known = len(log), Knowledge(x.key, 0, Secret(bytes(32)).child())
    for make in (
        lambda: ev.Sit(b"", "X"),
        ev.Start,
        lambda: ev.Missing(log.state.epoch, (a.key,), b""),
        lambda: commit(log.state, known),
        lambda: ev.Reveal(0, bytes(32), digest(log.state.live, True), True),
        ev.Close,
    ):
        log.append(log.sign(x.signer, make()))
    x.send(a.key, pack_frame(Events(shared, tuple(log.events[shared:]))))
    home.run(1)
    assert a.table.phase == "waiting"


def test_an_honest_match_names_nobody():
    home, *laptops = gather()
    home.run_until(in_phase("over", *laptops), every_s=0.2)
    record = laptops[0].filed[0][1]
    assert first_cheat(record) is None and read_record(record).results[0].verified


def test_a_changed_creator_cannot_be_shown_the_cards_of_another_laptops_phone():
    home, a, b = gather("AB", auto=False, start=False)
    phone = Phone(b, "P")
    home.run(0.5)
    a.act(intents.Start())
    play_until(home, played(a, 6))
    home.run(0.5)
    seat = phone.table.you
    person = state(a).seats[seat].person
    assert seat not in session(a).keeper.known.dealt
    session(a).requests.add(ev.SendAway(person.id, False))
    session(a).requests.add(ev.Sit(person.guest, "P"))  # the id is in the log and in every advert
    a.wake(0)
    home.run(1)
    assert seat not in session(a).keeper.known.dealt


def test_a_spectator_cannot_be_shown_the_cards_of_a_phone_that_stood_up():
    home, a = gather("A", auto=False, start=False)
    phone, x = Phone(a, "P"), home.add("X")
    x.act(intents.Join(a.table.id, watch=True))
    home.run(2)
    a.act(intents.Start())
    play_until(home, played(a, 6))
    seat = phone.table.you
    guest = state(x).seats[seat].person.guest
    phone.act(intents.Leave())
    home.run(1)
    session(x).requests.add(ev.Sit(guest, "P"))
    x.wake(0)
    home.run(1)
    known = session(x).keeper.known
    assert not (known and known.dealt)


def test_an_honest_leaver_is_not_named_for_a_false_seed_that_it_was_handed():
    home, a, b, c = mid_deal("ABC")
    honest = next(each for each in (a, b) if each.key == caretaker_for(state(a), c.key))
    third = b if honest is a else a

    def junk(now, st):  # as soon as C sees that its caretaker is standing up
        stood = not st.has_place(honest.key.hex()) and c.key in st.present and st.live
        return [ev.Depart2(st.epoch, b"junk", ())] if stood else []

    session(c)._owed = junk
    real = session(honest)._farewell_events
    slow_until = home.now + 0.3  # its link is a little slower than C's
    session(honest)._farewell_events = lambda st: (
        [e for e in real(st) if isinstance(e, ev.Stand) or home.now > slow_until]
        or ([ev.Stand(b"")] if home.now <= slow_until else [])
    )
    honest.act(intents.Leave())
    home.run_until(lambda: third.table.results or third.table.voids, within_s=60)
    assert [(r.cheat, r.named) for r in third.table.results] in ([], [("false-escrow", ("C",))])


def test_asking_for_cards_is_rationed():
    home, a = gather("A", auto=False)
    home.run_until(lambda: a.table.must_move)
    b = home.add("B")
    b.act(intents.Join(a.table.id))
    home.run_until(lambda: b.table and b.table.must_move)
    keys, seat = [Secret(bytes([n]) * 32).deal_key for n in range(2)], b.table.you
    session(b)._owed = lambda now, st: [
        ev.AskCards(0, seat, next(key for key in keys if key != st.live.loans[seat].key))
    ]
    before = len(session(a).replica.log)
    b.wake(0)
    home.run(10)
    assert len(session(a).replica.log) - before <= 2 * (40 + 5 * 10)
