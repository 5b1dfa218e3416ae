"""A simulated home: laptops that run the real machine, a network between them, and one clock."""

import heapq
from itertools import combinations, count
from math import inf
from random import Random
from typing import NamedTuple

from lanhearts.fair import Signer
from lanhearts.net import Address
from lanhearts.node.config import Config
from lanhearts.node.machine import Machine
from lanhearts.node.ports import World
from tests.sim.disk import PowerCut, SimDisk

DEAD_LINK_S = 8.0


class Neighbour(NamedTuple):
    advert: bytes
    addresses: tuple


class Laptop:
    """One machine with its disk. It is that machine's `Network`, too."""

    def __init__(self, home, name, **config):
        self.home, self.name = home, name
        self.signer = Signer(home.rng.randbytes(32))
        self.key = self.signer.key
        self.addresses = (Address(f"10.0.0.{len(home.laptops) + 1}", 24747),)
        self.config = Config(name=name, **{"matches": 1, **config})
        self.other_versions, self.offline = {}, False
        self.disk = SimDisk()
        self.filed = []
        self.clock_offset = 0.0
        self.boots = 0
        self.on_power_cut = lambda: None
        self.boot()

    def boot(self):
        self.boots += 1
        self.powerless = False
        self.neighbours, self.peers = {}, {}
        self.advert = self.room = self.frozen = None
        self._wake_at = inf
        rng, calendar = Random(self.home.rng.random()), lambda: self.home.now
        world = World(
            self.config,
            self.signer,
            self,
            self.disk,
            rng,
            self.think,
            self.advise,
            self.file,
            calendar,
            self.tonight,
        )
        self.machine = Machine(world, self.now)
        self.wake(0)

    def crash(self, power_cut=False):
        """A killed process closes its links; a power cut is silent and loses what was unsynced."""
        self.machine = self.frozen = None
        self.powerless = power_cut
        self.disk.writes_until_cut = None
        if power_cut:
            self.disk.lose_unsynced()
        self.home.rewire(0)

    def freeze(self):
        if self.machine and self.frozen is None:
            self.frozen = []

    def thaw(self):
        waiting, self.frozen = self.frozen or [], None
        for happening in waiting:
            self.happen(happening)
        self.home.rewire(0)

    @property
    def now(self):
        return self.home.now + self.clock_offset

    @property
    def view(self):
        return self.machine.view()

    @property
    def table(self):
        return self.machine and self.machine.table_view(b"")

    def act(self, intent):
        self.happen(lambda: self.machine.act(self.now, intent))

    def happen(self, happening):
        if self.frozen is not None:
            self.frozen.append(happening)
        elif self.machine and self._attempt(happening) is not False:
            self.wake(self.home.reaction_s)

    def _attempt(self, happening):
        try:
            return happening()
        except PowerCut:
            self.crash(power_cut=True)
            self.on_power_cut()
            return False

    def wake(self, after_s):
        if (at := self.home.now + after_s) < self._wake_at:
            self._wake_at = at
            self.home.at(at, self._step, at, self.boots)

    def _step(self, at, boots):
        if at != self._wake_at or boots != self.boots or not self.machine:
            return
        self._wake_at = inf
        if self.frozen is not None:
            self.frozen.append(lambda: None)
        elif self._attempt(lambda: self.machine.step(self.now)) is not False:
            self.home.stepped(self)
            self.wake(max(self.machine.deadline - self.now, self.home.reaction_s))

    def think(self, position, level, seed, done):
        self.home.asked_bot(self, position)
        session, seat, rng, boots = (
            self.machine.lifecycle.session,
            position.seat,
            Random(seed),
            self.boots,
        )
        deal, hand = session.keeper.known.deal(session.state.live, seat), position.hands[seat]
        move = (
            rng.sample(hand, deal.rules.pass_size) if deal.passing else [rng.choice(deal.legal())]
        )
        self.home.at(
            self.home.now, lambda: boots == self.boots and self.happen(lambda: done(tuple(move)))
        )

    def advise(self, position, done):
        self.think(position, "expert", 0, lambda cards: done(cards, None))

    def file(self, view, record, people):
        self.filed.append((view, record))

    def tonight(self):
        tallies = (view.tally for view, _ in reversed(self.filed) if len(view.tally) > 1)
        return next(tallies, ()) if self.config.matches is None else ()

    def publish(self, advert):
        self.advert = advert
        self.home.rewire(0)

    def enter(self, room, password):
        self.room, self.peers = (room, password, next(self.home.serial)), {}
        self.home.rewire(0)

    def leave(self):
        self.room, self.peers = None, {}
        self.home.rewire(0)

    def send(self, peer, data):
        self.home.carry(self, self.home.by_key[peer], data)

    def tell(self, peer, data):
        far = self.home.by_key[peer]
        if (self, far) not in self.home.blocked:
            self.home.after(0.01, far.happen, lambda: far.machine.note(self.key, data))

    def at(self, address):
        return next((k for k, n in self.neighbours.items() if address in n.addresses), None)

    def seek(self, addresses, key=None):
        """Every laptop here finds every other."""

    def forget(self):
        pass

    def redial(self, peer):
        pass


class Home:
    def __init__(self, seed):
        self.rng = Random(seed)
        self.now = 0.0
        self.serial = count()
        self.laptops, self.phones, self.by_key = [], [], {}
        self.loss = self.duplicates = 0.0
        self.delay_s = 0.004
        self.reaction_s = 0.003
        self.blocked = set()  # of (from, to)
        self._queue = []
        self._links = set()
        self._broken_since = {}
        self._rewire_at = set()

    def add(self, name, **config):
        laptop = Laptop(self, name, **config)
        self.laptops.append(laptop)
        self.by_key[laptop.key] = laptop
        return laptop

    def at(self, moment, action, *arguments):
        heapq.heappush(self._queue, (moment, next(self.serial), action, arguments))

    def after(self, wait_s, action, *arguments):
        self.at(self.now + wait_s, action, *arguments)

    def run(self, for_s):
        end = self.now + for_s
        while self._queue and self._queue[0][0] <= end:
            self.now, _, action, arguments = heapq.heappop(self._queue)
            action(*arguments)
        self.now = end

    def run_until(self, condition, within_s=120.0, every_s=0.02):
        end = self.now + within_s
        while not condition():
            assert self.now < end, f"still not so after {within_s} s"
            self.run(every_s)

    def stepped(self, laptop):
        """For a subclass that watches."""

    def asked_bot(self, laptop, position):
        """For a subclass that watches."""

    def delivered(self, sender, receiver, data):
        """For a subclass that watches."""

    def block(self, sender, receiver):
        self.blocked.add((sender, receiver))
        self.rewire(0)

    def cut(self, *side):
        for inside in side:
            for outside in self.laptops:
                if outside not in side:
                    self.block(inside, outside)
                    self.block(outside, inside)

    def mend(self):
        self.blocked.clear()
        self.rewire(0)

    def carry(self, sender, receiver, data):
        rng, meeting = self.rng, sender.peers.get(receiver.key)
        if meeting is None or (sender, receiver) in self.blocked or rng.random() < self.loss:
            return

        def arrive():
            if receiver.peers.get(sender.key) == meeting:
                self.delivered(sender, receiver, data)
                return receiver.machine.frame(receiver.now, sender.key, data)

        for _ in range(1 + (rng.random() < self.duplicates)):
            self.after(rng.expovariate(1 / self.delay_s), receiver.happen, arrive)

    def rewire(self, wait_s):
        """Links, cards and rooms catch up with the facts after a short while."""
        moment = (int((self.now + wait_s) * 50) + 2) / 50
        if moment not in self._rewire_at:
            self._rewire_at.add(moment)
            self.at(moment, self._rewire, moment)

    def _rewire(self, moment):
        self._rewire_at.discard(moment)
        for pair in combinations(self.laptops, 2):
            first, second = pair
            awake = all(each.machine and each.frozen is None for each in pair)
            works = awake and pair not in self.blocked and (second, first) not in self.blocked
            if works:
                self._links.add(pair)
                self._broken_since.pop(pair, None)
            elif pair in self._links:
                if pair not in self._broken_since:
                    self._broken_since[pair] = self.now
                    self.rewire(DEAD_LINK_S)
                killed = any(not (each.machine or each.powerless) for each in pair)
                if killed or self.now - self._broken_since[pair] >= DEAD_LINK_S:
                    self._links.remove(pair)
                    del self._broken_since[pair]
            for near, far in (pair, pair[::-1]):
                if near.machine and near.frozen is None and (works or pair not in self._links):
                    self._meet(near, far, works)

    def _meet(self, near, far, linked):
        seen = Neighbour(far.advert, far.addresses) if linked and far.advert else None
        if near.neighbours.get(far.key) != seen:
            near.neighbours.pop(far.key, None)
            near.neighbours.update({far.key: seen} if seen else {})
            near.happen(near.machine.neighbours_changed)
        together = linked and near.room and far.room and near.room[:2] == far.room[:2]
        meeting = frozenset((near.room[2], far.room[2])) if together else None
        if near.peers.get(far.key) != meeting:
            if near.peers.pop(far.key, None):
                near.happen(lambda: near.machine.peer_left(near.now, far.key))
            if meeting:
                near.peers[far.key] = meeting
                near.happen(lambda: near.machine.peer_joined(near.now, far.key))
