"""Real Raft machines joined by a fake wire, with the paper's safety rules checked at every step."""

import heapq
from itertools import count
from random import Random

import msgspec

from lanhearts.consensus import Message, Raft, Saved
from lanhearts.consensus.log import voters_entry

A, B, C, D, E = b"a", b"b", b"c", b"d", b"e"
_decode = msgspec.msgpack.Decoder(Message).decode


def saved_with(voters, *entries, term=1, commit=1):
    return Saved(term, None, (voters_entry(1, voters), *entries), commit)


class Cluster:
    def __init__(self, voters, learners=(), seed=0, disks=None):
        self.rng = Random(seed)
        self.now = 0.0
        self.names = [*voters, *learners]
        self.disks = {
            name: saved_with(voters) if name in voters else Saved() for name in self.names
        }
        self.disks.update(disks or {})
        self.machines, self.applied = {}, {}
        self.history, self.hosts_by_term, self.sent = [], {}, []
        self.committed = ()
        self.blocked = set()
        self.loss = self.duplicates = self.crashes = 0.0
        self.delay_s = (0.001, 0.001)
        self._wire, self._order = [], count()
        for name in self.names:
            self.start(name)

    def __getitem__(self, name):
        return self.machines[name]

    def start(self, name):
        self.machines[name] = Raft(name, self.disks[name], Random(self.rng.random()), self.now)
        self.machines[name].set_learners(other for other in self.names if other != name)
        self.applied[name] = []
        self.settle(name)

    def crash(self, name, links_close=False):
        del self.machines[name]
        for other in list(self.machines) if links_close else ():
            self[other].link_closed(self.now, name)
            self.settle(other)

    def isolate(self, *names):
        for inside in names:
            for outside in self.names:
                if outside not in names:
                    self.blocked |= {(inside, outside), (outside, inside)}

    def heal(self):
        self.blocked.clear()

    @property
    def hosts(self):
        return [name for name, raft in self.machines.items() if raft.host == name]

    def elect(self):
        self.run_until(lambda: len(self.hosts) == 1 and self[self.hosts[0]].caught_up)
        self.run(0.05)
        return self.hosts[0]

    def others(self, name):
        return [other for other in self.names if other != name]

    def propose(self, name, *payloads):
        accepted = all(self[name].propose(self.now, data) for data in payloads)
        self.settle(name)
        return accepted

    def want(self, voters):
        for name in list(self.machines):
            self[name].want_voters(voters)
            self.settle(name)

    def run(self, seconds):
        end = self.now + seconds
        while self._step(end):
            pass

    def run_until(self, condition, within_s=10.0):
        """Returns how long it took."""
        start = self.now
        while not condition():
            assert self._step(start + within_s), f"still waiting after {within_s} s"
        return self.now - start

    def _step(self, end):
        deadlines = ((raft.deadline, name) for name, raft in self.machines.items())
        wake_at, name = min(deadlines, default=(end + 1, None))
        arrives_at = self._wire[0][0] if self._wire else end + 1
        self.now = min(wake_at, arrives_at, end)
        if min(wake_at, arrives_at) > end:
            return False
        if arrives_at <= wake_at:
            _, _, sender, name, frame = heapq.heappop(self._wire)
            if name not in self.machines or (sender, name) in self.blocked:
                return True
            self[name].receive(self.now, sender, _decode(frame))
        else:
            self[name].tick(self.now)
        self.settle(name)
        return True

    def settle(self, name):
        ready = self[name].ready()
        if self.rng.random() < self.crashes:
            return self.crash(name)
        if ready.changes:
            self.disks[name] = self.disks[name].after(ready.changes)
            self._check_disk(name)
        if self.rng.random() < self.crashes:
            return self.crash(name)
        for peer, message in ready.messages:
            self._send(name, peer, message)
        self.applied[name] += ready.committed
        if ready.committed:
            self.history = _longer_of(self.history, self.applied[name])
        if self[name].host == name:
            assert self.hosts_by_term.setdefault(self.disks[name].term, name) == name

    def _check_disk(self, name):
        disk = self.disks[name]
        assert disk.commit <= len(disk.entries)
        self.committed = _longer_of(self.committed, disk.entries[: disk.commit])

    def _send(self, sender, peer, message):
        self.sent.append((sender, peer, message))
        for _ in range(1 + (self.rng.random() < self.duplicates)):
            if self.rng.random() >= self.loss:
                at = self.now + self.rng.uniform(*self.delay_s)
                frame = msgspec.msgpack.encode(message)
                heapq.heappush(self._wire, (at, next(self._order), sender, peer, frame))


def _longer_of(first, second):
    shorter, longer = sorted((first, second), key=len)
    assert longer[: len(shorter)] == shorter, "two histories"
    return longer[:]
