"""One simulated evening from one seed: people gather, things go wrong, then the network heals."""

from collections import Counter

from lanhearts.node.people import guest_id
from lanhearts.rules import VARIANTS
from lanhearts.views import intents
from tests.sim.checks import CheckedHome
from tests.sim.shortcuts import shortcuts

GLANCE_S = 0.5  # how often people look at their screens
ENDS_WITHIN_S = 120.0


def simulate(seed):
    """Returns a count of what happened. A broken promise raises, and names the seed."""
    with shortcuts():
        try:
            return Evening(seed).play()
        except Exception as error:
            error.add_note(f"Repeat it with: python scripts/simulate.py --seed {seed}")
            raise


class Evening:
    def __init__(self, seed):
        self.home = home = CheckedHome(seed)
        self.rng = rng = home.rng
        self.setup = self._draw_setup()
        self.quick = rng.random() < 0.4
        self.seatless = not self.quick and rng.random() < 0.25
        self.tally = Counter()
        self.gone = set()  # they left, or never came back
        self.healed = self.parted = False
        self.guests = {}
        count = rng.choice([2, 3, 3, 4, 4, 4, 5])
        self.laptops = [home.add(name, auto=True, follow=True) for name in "ABCDE"[:count]]
        self.watcher = self.laptops[-1] if count > 2 and rng.random() < 0.2 else None
        for laptop in self.laptops:
            laptop.on_power_cut = lambda laptop=laptop: self._reboot_later(laptop)
            if laptop is not self.watcher and rng.random() < 0.1:
                self.guests[laptop] = guest_id(laptop.name)

    def _draw_setup(self):
        rng = self.rng
        variant = rng.choice(list(VARIANTS))
        rules = {
            "variant": variant,
            "players": 4 if VARIANTS[variant].partners else rng.choice([3, 4, 4, 5, 6]),
            "deals": rng.choice([1, 1, 1, 2]),
            "passing": rng.choice(["rotation-hold", "rotation-hold", "left", "none"]),
            "moon": rng.choice(["add", "subtract"]),
            **{key: rng.random() < 0.3 for key in ("queen_breaks_hearts", "first_trick_points")},
            **{key: rng.random() < 0.3 for key in ("sun", "exact_reset")},
        }
        return intents.Setup(rules=rules, pace=rng.choice([0, 0, 0.05]), grace_s=rng.choice([2, 3]))

    def play(self):
        home, rng = self.home, self.rng
        if not self.quick:
            self.laptops[0].act(intents.OpenTable(self.setup, seated=not self.seatless))
        for laptop in self.laptops:
            home.after(rng.choice([0, 0, 0, rng.uniform(0, 3)]), self._glance, laptop)
        home.loss = rng.choice([0, 0, 0.02, 0.1])
        home.duplicates = rng.choice([0, 0.05])
        home.delay_s = rng.choice([0.002, 0.01, 0.04])
        # Mishaps are timed by the log, so that they strike in every phase, however brief.
        for _ in range(rng.randint(1, 5)):
            self._wait_for_a_moment()
            mishap = rng.choice(self._mishaps())
            self.tally[mishap.__name__.strip("_")] += 1
            mishap(self._victim())
        end = home.now + rng.uniform(0, 7)
        home.run_until(lambda: home.now >= end or self._ended(), every_s=0.25)
        self._heal()
        home.run_until(self._ended, ENDS_WITHIN_S, every_s=0.25)
        return self._count()

    def _wait_for_a_moment(self):
        home, rng = self.home, self.rng
        give_up_at, events = home.now + rng.uniform(0.5, 5), self._progress() + rng.randint(1, 30)
        stage = rng.choice([None] * 6 + ["commit", "shuffle", "unmask", "pass", "reveal", "done"])
        while home.now < give_up_at and not self._ended():
            if home.stage == stage if stage else self._progress() >= events:
                break
            home.run(0.005)
        self.tally[f"mishaps in {home.stage or 'the lobby or waiting room'}"] += 1

    def _progress(self):
        return sum(map(len, self.home.histories.values()))

    def _hosts(self):
        return [each for each in self.laptops if (v := self._session(each)) and v.replica.hosting]

    def _victim(self):
        hosts = self._hosts()
        return self.rng.choice(hosts if hosts and self.rng.random() < 0.5 else self.laptops)

    def _session(self, laptop):
        return laptop.machine and laptop.machine.lifecycle.session

    def _mishaps(self):
        return [
            *[self._kill, self._cut_power, self._cut_power, self._freeze, self._cut_off] * 2,
            *[self._split, self._deafen, self._cut_one_link, self._cut_one_link, self._blackout],
            *[self._cut_from_host, self._swap_the_absent] * 2,
            *[self._jump_clock, self._leave, self._vanish, self._tea_break, self._autopilot],
        ]

    def _a_while(self):
        return self.rng.choice([0.05, 0.5, 2, 4, 6]) * self.rng.uniform(0.5, 1.5)

    def _reboot_later(self, laptop):
        def reboot():
            if laptop.machine is None and laptop not in self.gone:
                laptop.boot()

        self.home.after(self._a_while(), reboot)

    def _kill(self, laptop):
        if laptop.machine:
            laptop.crash()
            self._reboot_later(laptop)

    def _cut_power(self, laptop):
        laptop.disk.writes_until_cut = self.rng.randint(0, 6)
        laptop.disk.cut_comes_first = self.rng.random() < 0.5

    def _blackout(self, _):
        for laptop in self.laptops:
            if laptop.machine:
                laptop.crash(power_cut=True)
                self._reboot_later(laptop)

    def _freeze(self, laptop):
        laptop.freeze()
        self.home.rewire(0)
        self.home.after(self._a_while(), laptop.thaw)

    def _cut_off(self, *side):
        self.home.cut(*side)
        self.home.after(self._a_while(), self.home.mend)

    def _split(self, laptop):
        self._cut_off(laptop, self.rng.choice(self.laptops))

    def _deafen(self, laptop):
        inward = self.rng.random() < 0.5
        for other in self.laptops:
            self.home.block(*((other, laptop) if inward else (laptop, other)))
        self.home.after(self._a_while(), self.home.mend)

    def _cut_one_link(self, laptop):
        other = self.rng.choice([each for each in self.laptops if each is not laptop])
        self.home.block(laptop, other)
        self.home.block(other, laptop)

    def _cut_from_host(self, _):
        for host in self._hosts():
            self._cut_one_link(host)
        self.home.run(self._a_while())

    def _swap_the_absent(self, _):
        """One machine falls behind, and comes back just as the host goes."""
        for host in self._hosts():
            self.home.cut(self.rng.choice([each for each in self.laptops if each is not host]))
            self.home.run(self.rng.uniform(0.1, 1.8))
            self.home.mend()
            self._cut_off(host)

    def _jump_clock(self, laptop):
        self.home.jump_clock(laptop, self.rng.choice([-3600, -1, 0.4, 3, 86400]))

    def _leave(self, laptop):
        if laptop.table and laptop.frozen is None and len(self._players()) > 1:
            laptop.act(intents.Leave())
            self.gone.add(laptop)

    def _vanish(self, laptop):
        if laptop.machine and len(self._players()) > 1:
            laptop.crash(power_cut=True)
            self.gone.add(laptop)

    def _tea_break(self, laptop):
        laptop.act(self.rng.choice([intents.TeaBreak(), intents.KeepWaiting()]))

    def _autopilot(self, laptop):
        laptop.act(intents.Autopilot())

    def _heal(self):
        self.healed = True
        self.home.loss = 0
        self.home.mend()
        for laptop in self.laptops:
            laptop.disk.writes_until_cut = None
            laptop.thaw()
            if laptop.machine is None and laptop not in self.gone:
                laptop.boot()

    def _players(self):
        hosts_only = self.laptops[:1] if self.seatless else []
        others = [self.watcher, *hosts_only, *self.gone]
        return [laptop for laptop in self.laptops if laptop not in others]

    def _ended(self):
        return all(laptop.filed for laptop in self._players())

    def _glance(self, laptop):
        """What the person at a laptop does about what they see."""
        self.home.after(GLANCE_S, self._glance, laptop)
        if laptop in self.gone or laptop.filed or not laptop.machine or laptop.frozen is not None:
            return
        view, rng = laptop.view, self.rng
        if view.stage == "lobby":
            laptop.act(self._way_in(laptop, view))
        table = view.table
        if table is None:
            return
        if (guest := self.guests.get(laptop)) and guest not in laptop.machine.people.names:
            laptop.machine.guest_present(guest, f"Phone {laptop.name}", True)
            laptop.machine.guest_act(laptop.now, guest, intents.Sit())
            laptop.machine.guest_act(laptop.now, guest, intents.Say("hello"))
        if guest and laptop.machine.table_view(guest).must_move:
            laptop.machine.guest_act(laptop.now, guest, intents.Autopilot())
        if table.phase == "waiting" and rng.random() < 0.4:
            laptop.act(intents.Start())
        elif table.you is None and not table.queued and laptop in self._players():
            laptop.act(intents.Sit())
        if table.hold:
            self._deal_with(laptop, table)

    def _way_in(self, laptop, view):
        if view.resumable:
            return intents.Resume()
        if laptop is self.watcher:
            return intents.Join(watch=True)
        if self.quick or not view.tables:
            return intents.QuickMatch(self.setup)
        return intents.Join(view.tables[0].id)

    def _deal_with(self, laptop, table):
        rng, hold = self.rng, table.hold
        if hold.kind == "break" and rng.random() < 0.3:
            laptop.act(intents.TeaBreak(on=False))
        elif hold.kind == "absent" and hold.seconds_left is None and rng.random() < 0.3:
            laptop.act(intents.KeepWaiting(on=False))
        elif hold.kind == "stuck" and rng.random() < 0.15:
            # With everyone back, the table must recover by itself: a way out would hide a fault.
            others_finished = any(
                each.boots > 1 or played.id != table.id
                for each in self.laptops
                for played, _ in each.filed
            )
            if not self.healed or self.gone or self.parted or others_finished:
                self.parted = True
                plays = table.you is not None or table.queued or table.creator
                laptop.act(intents.ContinueWithBots() if plays else intents.Leave())

    def _count(self):
        tally, records = self.tally, {}
        for laptop in self.laptops:
            for view, record in laptop.filed:
                assert records.setdefault(view.id, record) == record, "two records of one table"
            if (session := self._session(laptop)) and (state := session.state):
                tally["dealt again"] |= state.dropped[0] >= 0
                tally["seed handed over"] |= bool(state.dealing and state.dealing.handovers)
                tally["continued or regrouped"] |= state.generation > 0
                tally["unverified deal"] |= not all(r.verified for r in state.results)
        tally["events"] = self._progress()
        tally["seconds"] = round(self.home.now)
        return tally
