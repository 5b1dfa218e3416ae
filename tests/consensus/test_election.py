"""The paper's sections 5.1, 5.2 and 5.4.1, and the thesis's pre-vote and check-quorum."""

from random import Random

import pytest

from lanhearts.consensus import Entry, Raft, Saved
from lanhearts.consensus.messages import Append, AppendRejected, AskVote, Vote
from tests.consensus.cluster import A, B, C, Cluster, D, E, saved_with


def voter(*entries, term=1):
    return Raft(A, saved_with([A, B, C], *entries, term=term), Random(0), 0.0)


def answers(raft, sender, message):
    raft.receive(0.0, sender, message)
    return [answer for _, answer in raft.ready().messages]


def test_a_sole_voter_hosts_at_once_and_commits_in_the_same_ready():
    raft = Raft(A, Saved.founding(A, [b"one"]), Random(0), 5.0)
    assert raft.host == A
    assert raft.propose(5.0, b"two")
    ready = raft.ready()
    assert ready.committed == [b"one", b"two"]
    assert ready.changes.durable and ready.changes.commit == 4
    assert raft.caught_up


def test_a_joiner_who_knows_nothing_waits_in_silence():
    cluster = Cluster([], [A])
    cluster.run(10)
    assert (cluster.sent, cluster[A].host, cluster[A].caught_up) == ([], None, False)
    assert not cluster.propose(A, b"move")


def test_everyone_agrees_on_one_host_who_keeps_the_job():
    cluster = Cluster([A, B, C], [D])
    host = cluster.elect()
    cluster.run(20)
    assert {cluster[name].host for name in cluster.names} == {host}
    assert len(cluster.hosts_by_term) == 1


def test_a_message_from_an_earlier_term_is_answered_with_the_present_one():
    raft = voter(term=5)
    assert answers(raft, B, Append(4, 1, 1, (), 1, True)) == [AppendRejected(5, 1, 1)]
    assert raft.host is None


def test_one_vote_a_term_even_across_a_crash():
    disk = saved_with([A, B, C])
    raft = Raft(A, disk, Random(0), 0.0)
    raft.receive(0.0, B, AskVote(2, 1, 1))
    ready = raft.ready()
    assert ready.messages == [(B, Vote(2, True))] and ready.changes.durable
    raft = Raft(A, disk.after(ready.changes), Random(0), 0.0)
    assert answers(raft, C, AskVote(2, 1, 1)) == [Vote(2, False)]
    assert answers(raft, B, AskVote(2, 1, 1)) == [Vote(2, True)]


@pytest.mark.parametrize("pre", [False, True])
@pytest.mark.parametrize(
    ("last", "last_term", "granted"),
    [(3, 2, True), (4, 2, True), (2, 3, True), (2, 2, False), (9, 1, False)],
)
def test_a_vote_goes_only_to_a_log_as_up_to_date_as_ours(last, last_term, granted, pre):
    raft = voter(Entry(2, "noop", b""), Entry(2, "data", b"x"), term=2)
    [vote] = answers(raft, B, AskVote(4, last, last_term, pre))
    assert vote.granted == granted


def test_a_pre_vote_changes_nothing_on_disk():
    raft = voter()
    raft.receive(0.0, B, AskVote(7, 1, 1, pre=True))
    assert raft.ready().changes is None


@pytest.mark.parametrize("seed", range(25))
def test_a_silent_host_is_replaced_within_three_seconds(seed):
    cluster = Cluster([A, B, C, D], seed=seed)
    cluster.delay_s = (0.002, 0.05)
    cluster.crash(cluster.elect())
    assert 0.9 < cluster.run_until(lambda: cluster.hosts) < 3


@pytest.mark.parametrize("seed", range(10))
def test_a_closed_link_brings_a_new_host_at_once_and_without_a_split_vote(seed):
    cluster = Cluster([A, B, C, D, E], seed=seed)
    old = cluster.elect()
    term = cluster.disks[old].term
    cluster.crash(old, links_close=True)
    assert cluster.run_until(lambda: cluster.hosts) < 0.05
    assert cluster.disks[cluster.hosts[0]].term == term + 1


def test_the_last_to_see_the_link_close_still_finds_the_others_willing():
    cluster = Cluster([A, B, C])
    old = cluster.elect()
    cluster.crash(old)
    for name in cluster.others(old):
        cluster.run(0.03)
        cluster[name].link_closed(cluster.now, old)
    assert cluster.run_until(lambda: cluster.hosts) < 0.1


def test_one_followers_dropped_link_disturbs_nobody():
    cluster = Cluster([A, B, C])
    host = cluster.elect()
    lonely = cluster.others(host)[0]
    cluster.blocked |= {(host, lonely), (lonely, host)}
    cluster[lonely].link_closed(cluster.now, host)
    cluster.run(10)
    assert cluster[lonely].host is None
    cluster.heal()
    cluster.run(1)
    assert cluster[lonely].host == host and len(cluster.hosts_by_term) == 1


def test_a_host_without_a_majority_steps_down_and_returns_as_a_follower():
    cluster = Cluster([A, B, C])
    old = cluster.elect()
    cluster.isolate(old)
    assert 1.2 < cluster.run_until(lambda: cluster[old].host is None) < 1.8
    new = cluster.elect()
    cluster.heal()
    cluster.run(3)
    assert cluster[old].host == new != old


def test_an_even_split_has_no_host_and_learners_see_that_too():
    cluster = Cluster([A, B, C, D], [E])
    host = cluster.elect()
    cluster.isolate(host, cluster.others(host)[0], E)
    cluster.run(5)
    assert {cluster[name].host for name in cluster.names} == {None}


@pytest.mark.parametrize("jump_s", [1.4, 3600, -3600])
def test_our_own_stall_accuses_nobody(jump_s):
    cluster = Cluster([A, B, C])
    host = cluster.elect()
    for raft in cluster.machines.values():
        raft.tick(cluster.now + jump_s)
        assert raft.host == host
        assert not any(isinstance(m, AskVote) for _, m in raft.ready().messages)
        assert 0 < raft.deadline - (cluster.now + jump_s) < 0.3


@pytest.mark.parametrize("seed", range(5))
def test_a_host_is_elected_over_links_slower_than_the_retries(seed):
    cluster = Cluster([A, B, C], seed=seed)
    cluster.delay_s = (0.3, 0.35)
    assert cluster.propose(cluster.elect(), b"slow")
    cluster.run_until(lambda: cluster.history == [b"slow"])
