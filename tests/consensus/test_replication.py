"""The paper's sections 5.3 to 5.5, and what replication costs."""

from random import Random

import msgspec
import pytest

from lanhearts.consensus import Entry, Raft, Saved
from lanhearts.consensus.limits import BATCH_BYTES, LEARNER_LAG_S, WINDOW_BYTES
from lanhearts.consensus.messages import Append, Appended, Vote
from tests.consensus.cluster import A, B, C, Cluster, D, saved_with


def log_of(terms):
    entries = (Entry(int(term), "data", term.encode()) for term in terms)
    return saved_with([A, B], *entries, term=8)


def test_a_move_reaches_the_voters_in_three_trips_and_a_learner_a_moment_later():
    cluster = Cluster([A, B, C], [D])
    cluster.propose(cluster.elect(), b"move")
    took = cluster.run_until(lambda: all(cluster.applied[name] for name in (A, B, C)))
    assert took == pytest.approx(0.003) and not cluster.applied[D]
    assert cluster.run_until(lambda: cluster.applied[D]) == pytest.approx(LEARNER_LAG_S, abs=1e-4)


def test_a_learner_keeps_up_with_moves_that_never_pause():
    cluster = Cluster([A], [B])
    cluster.elect()
    for number in range(100):
        cluster.propose(A, b"%d" % number)
        cluster.run(LEARNER_LAG_S / 4)
        assert len(cluster.applied[A]) - len(cluster.applied[B]) <= 5


def test_moves_are_pipelined():
    cluster = Cluster([A, B, C])
    host = cluster.elect()
    for number in range(10):
        cluster.propose(host, b"%d" % number)
    assert cluster[host].uncommitted() == [b"%d" % number for number in range(10)]
    assert cluster.run_until(lambda: len(cluster.history) == 10) == pytest.approx(0.002)
    assert cluster[host].uncommitted() == []


def test_a_move_costs_a_learner_one_message_and_a_voter_three():
    cluster = Cluster([A, B, C], [D])
    host = cluster.elect()
    cluster.sent.clear()
    cluster.propose(host, b"move")
    cluster.run(0.01 + LEARNER_LAG_S)
    for name in cluster.others(host):
        assert sum(name in sent[:2] for sent in cluster.sent) == (1 if name == D else 3)


def test_an_idle_learner_says_nothing():
    cluster = Cluster([A], [B])
    cluster.run(1)
    cluster.sent.clear()
    cluster.run(5)
    assert {sender for sender, _, _ in cluster.sent} == {A}


def test_only_a_moved_commit_index_needs_no_fsync():
    raft = Raft(A, saved_with([A, B]), Random(0), 0.0)
    raft.receive(0.0, B, Append(1, 1, 1, (Entry(1, "data", b"x"),), 1, True))
    assert raft.ready().changes.durable
    raft.receive(0.0, B, Append(1, 2, 1, (), 2, False))
    ready = raft.ready()
    assert (ready.changes.durable, ready.messages, ready.committed) == (False, [], [b"x"])
    assert raft.ready().changes is None


@pytest.mark.parametrize(
    "terms", ["111445566", "1114", "11144556666", "111445566677", "1114444", "11122233333"]
)
def test_every_follower_of_figure_7_ends_with_the_hosts_log(terms):
    cluster = Cluster([A, B], disks={A: log_of("11144556668"), B: log_of(terms)})
    assert cluster.elect() == A
    assert cluster.disks[B].entries == cluster.disks[A].entries
    assert b"".join(cluster.applied[B]) == b"11144556668"


def test_an_earlier_terms_entry_is_not_committed_by_counting_its_copies():
    raft = Raft(A, saved_with([A, B, C], Entry(2, "data", b"old"), term=3), Random(0), 0.0)
    for step in range(10):
        raft.tick(step * 0.2)
    raft.receive(1.8, B, Vote(4, True, pre=True))
    raft.receive(1.8, B, Vote(4, True))
    raft.ready()
    raft.receive(1.8, B, Appended(4, 2, 1))
    assert raft.host == A and raft.ready().committed == [] and not raft.caught_up
    raft.receive(1.8, B, Appended(4, 3, 1))
    assert raft.ready().committed == [b"old"] and raft.caught_up


def test_a_late_duplicate_does_not_cut_what_came_after_it():
    raft = Raft(A, saved_with([A, B]), Random(0), 0.0)
    first = Append(1, 1, 1, (Entry(1, "data", b"x"),), 1, True)
    for append in (first, Append(1, 2, 1, (Entry(1, "data", b"y"),), 1, True), first):
        raft.receive(0.0, B, append)
    assert raft.uncommitted() == [b"x", b"y"]


def test_a_deposed_hosts_lone_move_is_dropped_and_its_committed_one_kept():
    cluster = Cluster([A, B, C])
    old = cluster.elect()
    cluster.propose(old, b"kept")
    cluster.run(0.002)
    cluster.isolate(old)
    cluster.propose(old, b"dropped")
    cluster.run(4)
    cluster.heal()
    cluster.run(1)
    assert list(cluster.applied.values()) == [[b"kept"]] * 3
    assert cluster[old].uncommitted() == []


def test_after_a_restart_the_first_ready_yields_all_that_was_committed():
    cluster = Cluster([A, B, C])
    cluster.propose(cluster.elect(), b"one", b"two")
    cluster.run(0.1)
    assert Raft(B, cluster.disks[B], Random(0), 0.0).ready().committed == [b"one", b"two"]


def long_log():
    return Saved.founding(A, [bytes([number % 256]) * 16_000 for number in range(200)])


def test_a_joiner_is_sent_each_entry_once_in_bounded_batches():
    cluster = Cluster([A], [B], disks={A: long_log()})
    cluster.run_until(lambda: cluster.applied[B])
    assert cluster[B].host == A and not cluster[B].caught_up
    assert cluster.run_until(lambda: cluster[B].caught_up) < 0.1
    sizes = [len(msgspec.msgpack.encode(message)) for _, _, message in cluster.sent]
    assert cluster.applied[B] == cluster.applied[A]
    assert max(sizes) <= 256_000 and sum(sizes) < 1.01 * 200 * 16_000


def test_a_frozen_learner_is_sent_only_a_window_and_delays_no_voter():
    cluster = Cluster([A, B, C], [D])
    host = cluster.elect()
    cluster.isolate(D)
    for number in range(1, 101):
        cluster.propose(host, bytes(16_000))
        assert cluster.run_until(lambda n=number: len(cluster.history) == n) < 0.0021
    to_learner = [m for _, peer, m in cluster.sent if peer == D and isinstance(m, Append)]
    assert sum(len(e.data) for m in to_learner for e in m.entries) < WINDOW_BYTES + BATCH_BYTES
    cluster.heal()
    cluster.run_until(lambda: len(cluster.applied[D]) == 100, within_s=0.5)


def test_a_learner_that_comes_back_with_nothing_is_filled_as_soon_as_its_link_opens():
    cluster = Cluster([A], [B])
    cluster.propose(A, b"move")
    cluster.run(0.45)
    cluster.disks[B] = Saved()
    cluster.start(B)
    cluster[A].link_opened(cluster.now, B)
    cluster.settle(A)
    assert cluster.run_until(lambda: cluster.applied[B] == [b"move"]) < 0.01


def test_a_founder_that_lost_its_disk_does_not_host_from_half_a_log():
    cluster = Cluster([A], [B], disks={A: long_log()})
    cluster.want([B])
    cluster.run(1)
    cluster.disks[A] = Saved()
    cluster.start(A)
    cluster.run_until(lambda: cluster.applied[A])
    cluster.isolate(A)
    cluster.run(5)
    assert cluster[A].voters == {A} and cluster.hosts == [B]
