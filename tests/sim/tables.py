"""Short ways to set up a table in a simulated home, for tests that tell one story."""

from lanhearts.node.people import guest_id
from lanhearts.views import intents
from tests.sim.home import Home


def gather(
    names="ABCD", *, home=None, seated=True, start=True, auto=True, rules=(), matches=1, **setup
):
    """The first name opens a table and the others join it in order."""
    home = home or Home(seed=1)
    laptops = [home.add(name, auto=auto, finish_settled=False, matches=matches) for name in names]
    setup = {"pace": 0, "grace_s": 5, "rules": {"deals": 1, **dict(rules)}, **setup}
    laptops[0].act(intents.OpenTable(intents.Setup(name="Kitchen", **setup), seated))
    home.run_until(lambda: laptops[0].table, every_s=0.001)
    for laptop in laptops[1:]:
        laptop.act(intents.Join(laptops[0].table.id, setup.get("password", "")))
        home.run_until(lambda laptop=laptop: laptop.table, every_s=0.001)
    if start:
        laptops[0].act(intents.Start())
    return home, *laptops


def session(laptop):
    return laptop.machine.lifecycle.session


def state(laptop):
    return session(laptop).state


def hand(laptop):
    return laptop.table.deal.hands[laptop.table.you]


def in_phase(phase, *laptops):
    return lambda: all(laptop.table and laptop.table.phase == phase for laptop in laptops)


def told(laptop):
    return [notice.code for notice in laptop.view.notices]


def first_legal(table):
    deal = table.deal
    if deal.passing:
        return intents.PassCards(deal.legal[: table.rules.pass_size])
    return intents.PlayCard(deal.legal[0])


def play_until(home, condition, within_s=120.0):
    """Everyone who is asked makes their first legal move."""

    def moving():
        for laptop in [] if condition() else [*home.laptops, *home.phones]:
            if laptop.frozen is None and (table := laptop.table) and table.must_move:
                laptop.act(first_legal(table))
        return condition()

    home.run_until(moving, within_s, every_s=0.04)


def played(laptop, count):
    return lambda: (table := laptop.table).deal and len(table.deal.position.plays) >= count


def mid_deal(names="ABCD", **options):
    home, *laptops = gather(names, auto=False, **options)
    play_until(home, played(laptops[0], 6))
    home.run(0.5)
    return home, *laptops


def finishes(home, *laptops):
    play_until(home, in_phase("over", *laptops))
    return all(result.verified for result in laptops[0].table.results)


class Phone:
    """One browser at a laptop. It has the parts of a laptop that `play_until` uses."""

    def __init__(self, laptop, token, name=None, sit=True):
        self.laptop, self.browser, self.name = laptop, guest_id(token), name or token
        self.open(True)
        if sit:
            self.act(intents.Sit())

    def open(self, present):
        self.laptop.happen(
            lambda: self.laptop.machine.guest_present(self.browser, self.name, present)
        )
        phones = self.laptop.home.phones
        phones[:] = [*(each for each in phones if each is not self), *[self] * present]

    @property
    def frozen(self):
        return self.laptop.frozen

    @property
    def table(self):
        return self.laptop.machine and self.laptop.machine.table_view(self.browser)

    def act(self, intent):
        refusal = self.laptop.machine.guest_act(self.laptop.now, self.browser, intent)
        self.laptop.wake(0)
        return refusal
