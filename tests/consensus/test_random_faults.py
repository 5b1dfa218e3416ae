"""Seeded storms: one history while they last, and progress once they end."""

from random import Random

import pytest

from tests.consensus.cluster import A, B, C, Cluster, D, E


def strike(cluster, rng, serial):
    name, other = rng.sample(cluster.names, 2)
    match rng.randrange(12):
        case 0 if name in cluster.machines:
            cluster.crash(name)
        case 1 | 2 | 3:
            for down in cluster.names:
                if down not in cluster.machines:
                    cluster.start(down)
        case 4:
            cluster.isolate(*rng.choice([[name], [name, other], cluster.hosts]))
        case 5:
            cluster.blocked.add((name, other))
        case 6 | 7:
            cluster.heal()
        case 8 | 9:
            cluster.want(rng.sample(cluster.names, rng.randint(1, 5)))
        case 10:
            for host in cluster.hosts:
                for each in list(cluster.machines):
                    cluster[each].link_closed(cluster.now, host)
        case 11 if name in cluster.machines:
            cluster[name].link_opened(cluster.now, other)
    for host in cluster.hosts:
        cluster.propose(host, b"%d %s" % (serial, host))


def storm(seed):
    rng = Random(seed)
    cluster = Cluster([A, B, C], [D, E], seed)
    cluster.loss, cluster.duplicates = rng.choice([0, 0.1, 0.3]), rng.choice([0, 0.2])
    cluster.delay_s = (0.001, rng.choice([0.005, 0.05, 0.4]))
    cluster.crashes = rng.choice([0, 0.003])
    for serial in range(80):
        strike(cluster, rng, serial)
        cluster.run(rng.choice([0.003, 0.03, 0.3, 1.5]))
    return cluster


def calm(cluster):
    cluster.heal()
    cluster.loss = cluster.crashes = 0
    cluster.delay_s = (0.001, 0.005)
    for name in cluster.names:
        if name not in cluster.machines:
            cluster.start(name)
    cluster.want([B, C, D])
    everyone = cluster.machines.values()
    cluster.run_until(lambda: all(r.committed_voters == {B, C, D} for r in everyone), within_s=30)
    cluster.run(15)
    assert cluster.propose(cluster.elect(), b"last")
    cluster.run(0.5)


@pytest.mark.parametrize("seed", range(40))
def test_a_storm_leaves_one_history_that_everyone_learns(seed):
    cluster = storm(seed)
    calm(cluster)
    assert cluster.history[-1] == b"last"
    assert len(set(cluster.history)) == len(cluster.history)
    assert all(applied == cluster.history for applied in cluster.applied.values())


def test_a_seed_repeats_its_run():
    assert storm(7).sent == storm(7).sent
