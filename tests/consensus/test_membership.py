"""The thesis's chapter 4: voters change one at a time, and nobody who left can disrupt."""

from dataclasses import replace
from itertools import pairwise

from lanhearts.consensus.hosting import Hosting
from lanhearts.consensus.log import FORGOTTEN, RaftLog, Saved, voters_entry, voters_in
from lanhearts.consensus.messages import Appended
from tests.consensus.cluster import A, B, C, Cluster, D, E, saved_with


def steps(cluster, name):
    return [voters_in(entry) for entry in cluster.disks[name].entries if entry.kind == "voters"]


def test_voters_change_one_at_a_time_and_additions_come_first():
    cluster = Cluster([A], [B, C, D])
    cluster.want([B, C, D])
    cluster.run(0.1)
    assert [len(voters) for voters in steps(cluster, B)] == [1, 2, 3, 4, 3]
    assert all(len(old ^ new) == 1 for old, new in pairwise(steps(cluster, B)))
    assert all(cluster[name].committed_voters == {B, C, D} for name in cluster.names)


def test_a_newcomer_votes_only_once_it_has_caught_up():
    cluster = Cluster([A], [B])
    cluster.propose(A, *[bytes(16_000)] * 100)
    cluster.want([A, B])
    cluster.run_until(lambda: B in cluster[A].voters)
    assert len(cluster.applied[B]) == 100


def test_a_newcomer_that_never_answers_is_not_added_and_holds_up_no_removal():
    cluster = Cluster([A, B, C], [D])
    host = cluster.elect()
    cluster.isolate(D)
    cluster.run(1)
    stayer = cluster.others(host)[0]
    cluster.want([host, stayer, D])
    cluster.run(2)
    assert cluster[host].committed_voters == {host, stayer}


def test_a_host_that_removes_itself_hands_over_at_once_and_keeps_learning():
    cluster = Cluster([A, B, C])
    old = cluster.elect()
    cluster.want(cluster.others(old))
    assert cluster.run_until(lambda: cluster.hosts not in ([old], [])) < 0.01
    cluster.propose(cluster.hosts[0], b"move")
    cluster.run(5)
    assert cluster.applied[old] == [b"move"] and len(cluster.hosts_by_term) == 2


def test_the_last_voter_is_never_removed():
    cluster = Cluster([A, B])
    host = cluster.elect()
    cluster.want([])
    cluster.run(3)
    assert cluster[host].voters == {host} and cluster.hosts == [host]


def test_no_change_leaves_the_table_without_a_responsive_majority():
    cluster = Cluster([A, B, C])
    host = cluster.elect()
    gone = cluster.others(host)[0]
    cluster.crash(gone, links_close=True)
    cluster.want([host, gone])
    cluster.run(5)
    assert cluster[host].voters == {A, B, C} and cluster.hosts == [host]


def test_one_of_two_cannot_vote_the_other_out_after_it_vanished():
    cluster = Cluster([A, B])
    host = cluster.elect()
    cluster.crash(cluster.others(host)[0], links_close=True)
    cluster.want([host])
    cluster.run(3)
    assert cluster[host].voters == {A, B} and not cluster.hosts


def test_dropping_the_absent_one_by_one_lets_a_table_outlive_most_of_its_voters():
    cluster = Cluster([A, B, C, D, E])
    for _ in range(3):
        cluster.crash(cluster.elect())
        cluster.want(list(cluster.machines))
        cluster.run(5)
    assert cluster[cluster.elect()].committed_voters == set(cluster.machines)


def test_a_voter_removed_while_away_does_not_disrupt_on_its_return():
    cluster = Cluster([A, B, C])
    host = cluster.elect()
    away = cluster.others(host)[0]
    cluster.isolate(away)
    cluster.want(cluster.others(away))
    cluster.run(10)
    cluster.heal()
    cluster.run(5)
    assert len(cluster.hosts_by_term) == 1 and away not in cluster[away].committed_voters


def test_a_machine_whose_removal_is_not_committed_can_still_be_elected():
    cluster = Cluster([A, B], disks={A: saved_with([A, B], voters_entry(1, [B]))})
    cluster.run(3)
    assert list(cluster.hosts_by_term.values()) == [A, B]


def test_a_learner_left_with_a_high_term_is_taken_in_again():
    cluster = Cluster([A], [B])
    cluster.run(1)
    cluster.disks[B] = replace(cluster.disks[B], term=9)
    cluster.start(B)
    cluster.propose(A, b"move")
    cluster.run(0.5)
    assert cluster.applied[B] == [b"move"] and cluster.hosts == [A]


def test_a_second_change_waits_for_the_first_or_two_majorities_would_not_overlap():
    cluster = Cluster([A, B, C], [D, E])
    host = cluster.elect()
    cluster.run(1)
    rest = [name for name in (A, B, C) if name != host]
    cluster.isolate(*rest)
    cluster.want([A, B, C, D, E])
    cluster.propose(host, b"ours")
    cluster.run_until(lambda: set(rest) & set(cluster.hosts))
    cluster.propose(next(name for name in rest if name in cluster.hosts), b"theirs")
    cluster.run(1)
    assert cluster.history == [b"theirs"] and len(cluster[host].voters) == 4


def test_a_new_host_changes_no_voter_before_it_has_committed_in_its_own_term():
    """Another change may lie uncommitted on a machine that we cannot hear, and win later."""
    log = RaftLog(saved_with([A, B, C, D]))
    hosting, wanted = Hosting(B, 2, log, 0.0), frozenset([B, C, D])
    hosting.advance(0.0, frozenset([A, C, D]), wanted)
    hosting.followers[C].hear(0.1, Appended(2, log.last, 1), log)
    hosting.followers[D].hear(0.1, Appended(2, 1, 1), log)
    hosting.advance(0.1, frozenset([A, C, D]), wanted)
    assert log.voters == {A, B, C, D}
    hosting.followers[D].hear(0.2, Appended(2, log.last, 1), log)
    hosting.advance(0.2, frozenset([A, C, D]), wanted)
    assert log.voters == wanted


def forget(cluster, name):
    cluster.disks[name] = Saved(voted_for=FORGOTTEN)
    cluster.start(name)


def test_one_of_two_that_lost_its_log_is_refilled_without_a_host():
    cluster = Cluster([A, B])
    host = cluster.elect()
    cluster.propose(host, b"move")
    cluster.run(1)
    forget(cluster, host)
    cluster.run(4)
    assert cluster.applied[host] == [b"move"] and not cluster[host].forgetful


def test_a_voter_that_lost_its_log_does_not_elect_one_that_lags():
    cluster = Cluster([A, B, C])
    host = cluster.elect()
    lagging, witness = cluster.others(host)
    cluster.crash(lagging)
    cluster.propose(host, b"move")
    cluster.run(1)
    cluster.crash(host)
    forget(cluster, witness)
    cluster.start(lagging)
    cluster.run(10)
    assert not cluster.hosts
    cluster.start(host)
    cluster.run(5)
    assert all(applied == [b"move"] for applied in cluster.applied.values())
