"""One simulated evening from one seed: people gather, things go wrong, then the network heals."""

from collections import Counter
from functools import partial

from lanhearts.node.people import guest_id
from lanhearts.rules import VARIANTS
from lanhearts.views import intents
from tests.sim.checks import CheckedHome
from tests.sim.shortcuts import shortcuts
from tests.sim.tables import told

GLANCE_S = 0.5  # how often people look at their screens
ENDS_WITHIN_S = 180.0
REUNION_S = 12.0  # a dead link lingers for 8 s, and then somebody may have to press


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
        self.healed = False
        self.guests = {}
        count = rng.choice([2, 2, 2, 3, 3, 3, 4, 4, 5])
        self.matches = rng.choice([1, 1, 2])
        self._apart_since = None
        self.laptops = [
            home.add(name, auto=rng.random() < 0.7, matches=self.matches)
            for name in "ABCDE"[:count]
        ]
        self.watcher = self.laptops[-1] if count > 2 and rng.random() < 0.2 else None
        for laptop in self.laptops:
            laptop.on_power_cut = lambda laptop=laptop: self._reboot_later(laptop)
            if laptop is not self.watcher and rng.random() < 0.2:
                self.guests[laptop] = guest_id(laptop.name)

    def _draw_setup(self):
        rng = self.rng
        variant = rng.choice(list(VARIANTS))
        rules = {
            "variant": variant,
            "players": 4 if VARIANTS[variant].partners else rng.choice([3, 4, 4, 5, 6]),
            "deals": rng.choice([1, 1, 1, 2]),
            "passing": rng.choice(["rotation-hold", "rotation-hold", "left", "none"]),
            "moon": rng.choice(["add", "subtract", "safe"]),
            **{key: rng.random() < 0.3 for key in ("queen_breaks_hearts", "first_trick_points")},
            **{key: rng.random() < 0.3 for key in ("sun", "exact_reset", "no_tricks_bonus")},
        }
        return intents.Setup(
            rules=rules,
            pace=rng.choice([0, 0, 0.05]),
            grace_s=rng.choice([2, 3]),
            password=rng.choice(["", "", "", "tea"]),
        )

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
        home.run_until(self._ended_at_one_table, ENDS_WITHIN_S, every_s=0.25)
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
            *[self._fill_the_disk, self._close_for_now, self._go_on_apart, self._go_on_apart],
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

    def _fill_the_disk(self, laptop):
        laptop.disk.failing = True
        self.home.after(self._a_while(), setattr, laptop.disk, "failing", False)

    def _close_for_now(self, laptop):
        ways = [{"keep_seat": True}, {"play_on": True}, {"stop": True}]
        laptop.act(intents.Leave(**self.rng.choice(ways)))

    def _go_on_apart(self, laptop):
        """Those on either side of a cut press Continue as soon as it is accepted."""
        self.home.cut(laptop)
        self.home.run(3.5)
        for each in self.rng.sample(self.laptops, 2):
            each.act(intents.ContinueWithBots())
        self.home.after(self._a_while(), self.home.mend)

    def _heal(self):
        self.healed = True
        self.home.loss = 0
        self.home.mend()
        for laptop in self.laptops:
            laptop.disk.writes_until_cut, laptop.disk.failing = None, False
            laptop.thaw()
            if laptop.machine is None and laptop not in self.gone:
                laptop.boot()

    def _players(self):
        hosts_only = self.laptops[:1] if self.seatless else []
        others = [self.watcher, *hosts_only, *self.gone]
        return [laptop for laptop in self.laptops if laptop not in others]

    def _done(self, laptop):
        return len({view.match for view, _ in laptop.filed}) >= self.matches

    def _ended(self):
        return all(map(self._done, self._players()))

    def _ended_at_one_table(self):
        """On a healed network, no match goes on at two tables for long."""
        running = {}
        for laptop in self.laptops:
            session = laptop not in self.gone and self._session(laptop)
            if session and (state := session.state) and session.replica.hosting and state.started:
                root = state.ancestors[0].id if state.ancestors else state.id
                running.setdefault(root, set()).update([] if state.winners else [state.id])
        if all(len(tables) < 2 for tables in running.values()):
            self._apart_since = None
        elif self._apart_since is None:
            self._apart_since = self.home.now
        else:
            assert self.home.now - self._apart_since < REUNION_S, "a match stayed at two tables"
        return self._ended()

    def _glance(self, laptop):
        """What the people at a laptop do about what they see."""
        self.home.after(GLANCE_S, self._glance, laptop)
        if (
            laptop in self.gone
            or self._done(laptop)
            or not laptop.machine
            or laptop.frozen is not None
        ):
            return
        view, machine = laptop.view, laptop.machine
        if view.stage == "lobby":
            laptop.act(self._way_in(laptop, view))
        if view.table is None:
            return
        for intent in self._wishes(laptop, view.table, sits=laptop in self._players()):
            laptop.act(intent)
        if (guest := self.guests.get(laptop)) and laptop.machine:
            if guest not in machine.guests.online:
                machine.guest_present(guest, f"Phone {laptop.name}", True)
                machine.guest_act(laptop.now, guest, intents.Say("hello"))
            for intent in self._wishes(laptop, machine.table_view(guest), sits=True):
                laptop.happen(partial(machine.guest_act, laptop.now, guest, intent))

    def _way_in(self, laptop, view):
        password = self.setup.password
        if view.resumable:
            return intents.Resume()
        if laptop is self.watcher:
            return intents.Join(password=password, watch=True)
        if self.quick or not view.tables:
            return intents.QuickMatch(self.setup)
        return intents.Join(view.tables[0].id, password)

    def _wishes(self, laptop, table, sits):
        """Each is something that the screen offers."""
        if table is None:
            return []
        rng, may = self.rng, table.actions
        chances = [
            (may.claim, 0.5, intents.Claim()),
            (may.start, 0.1 if table.needs_ready else 0.4, intents.Start()),
            (may.sit and sits, 1, intents.Sit()),
            (may.ready and sits, 0.5, intents.Ready()),
            (may.move_on, 0.3, intents.MoveOn()),
            (
                may.set_rules,
                0.03,
                intents.SetRules(self.setup.rules | {"ties": "share", "sun": True}),
            ),
            (may.proceed, 0.5, intents.Proceed()),
            (may.end_break, 0.3, intents.TeaBreak(on=False)),
            (may.stop_waiting, 0.3, intents.KeepWaiting(on=False)),
            (table.phase == "over" and not may.move_on, 0.05, intents.Leave()),
            (may.rejoin, 0.5, intents.Rejoin()),
        ]
        wishes = [
            intent for offered, chance, intent in chances if offered and rng.random() < chance
        ]
        if table.must_move and not wishes:
            wishes.append(self._move(table))
        if table.hold and table.hold.kind == "stuck" and rng.random() < 0.15:
            wishes += self._way_out(laptop, table)
        return wishes

    def _move(self, table):
        self.tally["moves by people"] += 1
        if table.deal.passing:
            cards = self.rng.sample(table.deal.legal, table.rules.pass_size)
            return intents.PassCards(tuple(cards), table.turn_id)
        return intents.PlayCard(self.rng.choice(table.deal.legal), table.turn_id)

    def _way_out(self, laptop, table):
        """With everyone back, the table must recover by itself: a way out would hide a fault."""
        others = [each for each in self.laptops if each is not laptop]
        moved_on = any(
            each.filed and (each.boots > 1 or self._done(each) or len(each.filed) > 1)
            for each in others
        )
        if self.healed and not (self.gone or moved_on):
            return []
        plays = (
            (session := self._session(laptop))
            and session.state
            and session.state.involves(laptop.key)
        )
        return [intents.ContinueWithBots() if plays else intents.Leave()]

    def _count(self):
        tally, records = self.tally, {}
        for laptop in self.laptops:
            for view, record in laptop.filed:
                assert records.setdefault(view.id, record) == record, "two records of one table"
            if (session := self._session(laptop)) and (state := session.state):
                tally["dealt again"] |= state.dropped[0] >= 0
                tally["seed handed over"] |= bool(state.dealing and state.dealing.handovers)
                tally["continued or regrouped"] |= state.generation > 0
                tally["cards shown to a returner"] |= bool(state.dealing and state.dealing.loans)
                tally["second match"] |= state.opened.number > 1
                assert all(result.verified for result in state.results), "an unchecked deal counts"
            tally["reunited"] |= bool(laptop.machine) and "reunited" in told(laptop)
        tally["events"] = self._progress()
        tally["seconds"] = round(self.home.now)
        return tally
