"""Whatever a peer sends, nothing is raised and nothing committed is lost."""

from random import Random

import pytest

from lanhearts.consensus import Entry
from lanhearts.consensus.log import voters_entry
from lanhearts.consensus.messages import Append, Appended, AppendRejected, AskVote, TakeOver, Vote
from tests.consensus.cluster import A, B, C, Cluster, D


def table():
    cluster = Cluster([A, B, C], [D])
    host = cluster.elect()
    cluster.propose(host, b"kept")
    cluster.run(0.1)
    assert cluster.disks[host].term == 2
    return cluster, host, cluster.others(host)[0]


@pytest.mark.parametrize(
    "message",
    [
        Append(-1, 3, 2, (), 3, True),
        Append(2**63, 3, 2, (), 3, True),
        Append(2, -1, 2, (), 3, True),
        Append(2, 3, 2, (), 2**63, True),
        Append(2, 3, 2, (Entry(7, "data", b"from the future"),), 3, True),
        Append(2, 3, 2, (Entry(1, "data", b"from the past"),), 3, True),
        Append(2, 3, 2, (Entry(2, "voters", b"\xc1junk"),), 3, True),
        Append(2, 3, 2, (Entry(2, "voters", b"\x91" * 5000),), 3, True),
        Append(2, 3, 2, (voters_entry(2, []),), 3, True),
        Append(3, 1, 1, (Entry(3, "data", b"cuts what is committed"),), 3, True),
        AskVote(2**63, 3, 2),
        AskVote(3, -1, 2),
        TakeOver(9),
    ],
    ids=lambda message: repr(message)[:60],
)
def test_an_absurd_message_is_ignored_even_from_the_host(message):
    cluster, host, follower = table()
    cluster[follower].receive(cluster.now, host, message)
    ready = cluster[follower].ready()
    assert (ready.changes, ready.messages, cluster[follower].host) == (None, [], host)


def test_an_answer_for_entries_that_do_not_exist_commits_nothing():
    cluster, host, follower = table()
    cluster[host].propose(cluster.now, b"unseen")
    cluster[host].receive(cluster.now, follower, Appended(2, 99, 99))
    assert cluster[host].ready().committed == []


@pytest.mark.parametrize(
    "message", [Append(9, 3, 2, (), 3, True), AskVote(9, 9, 8, invited=True), TakeOver(2)]
)
def test_a_learner_cannot_unseat_a_live_host(message):
    cluster, host, _ = table()
    for name in (A, B, C):
        cluster[name].receive(cluster.now, D, message)
    cluster.run(1)
    assert cluster.hosts_by_term == {2: host} and cluster.hosts == [host]


def test_a_learner_that_keeps_claiming_higher_terms_is_soon_ignored():
    cluster, host, _ = table()
    for term in range(10, 500, 10):
        cluster[host].receive(cluster.now, D, AppendRejected(term, 1, 1))
        cluster.settle(host)
        cluster.run(0.1)
    assert len(cluster.hosts_by_term) == 2


def test_a_payload_too_big_for_a_message_is_refused():
    cluster, host, _ = table()
    assert not cluster.propose(host, bytes(300_000))


@pytest.mark.parametrize("seed", range(20))
def test_random_messages_never_raise_or_cut_what_was_committed(seed):
    rng = Random(seed)
    cluster, _, _ = table()

    def number():
        return rng.choice([-1, 0, 1, 2, 2, 2, 3, 3, 4, 5, 2**31, 2**64 - 1])

    def flag():
        return rng.random() < 0.5

    for _ in range(500):
        entry = rng.choice([Entry(number(), "data", b"x"), voters_entry(number(), [A, b"z"])])
        message = rng.choice(
            [
                Append(number(), number(), number(), (entry,) * flag(), number(), flag()),
                Appended(number(), number(), number()),
                AppendRejected(number(), number(), number()),
                AskVote(number(), number(), number(), flag(), flag()),
                Vote(number(), flag(), flag()),
                TakeOver(number()),
            ]
        )
        name, sender = rng.sample(cluster.names, 2)
        cluster[name].receive(cluster.now, sender, message)
        if changes := cluster[name].ready().changes:
            assert changes.keep >= cluster.disks[name].commit
            cluster.disks[name] = cluster.disks[name].after(changes)
    assert all(disk.entries[2].data == b"kept" for disk in cluster.disks.values())
