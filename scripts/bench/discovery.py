"""How soon one machine sees another, beside a bare zeroconf register-and-browse.

Run as root from the checkout: python scripts/bench/discovery.py [ROUNDS]

Every case runs on a private LAN, in fresh processes that have finished their imports. The watcher
is already looking when the clock starts.
"""

import asyncio
import os
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from zeroconf import IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

import lanhearts.net.discovery.mdns  # noqa: F401  (imported before the clock starts, as zeroconf is)
from lanhearts.net import Lan

sys.path.insert(0, str(Path(__file__).parents[2]))
from tests.lan import PrivateLan

SERVICE = "_baseline._tcp.local."
TABLE = b"a table" * 50
IDLE_S = 10


def stamp() -> None:
    print(time.monotonic(), flush=True)


async def cue() -> str:
    return await asyncio.to_thread(sys.stdin.readline)


class Counter:
    """Prints the time once it has enough neighbours, and once one of them shows a table."""

    def __init__(self, enough: int) -> None:
        self.enough = enough
        self.lan: Lan | None = None

    def neighbours_changed(self) -> None:
        cards = [neighbour.advert for neighbour in self.lan.neighbours.values()] if self.lan else []
        if len(cards) == self.enough or TABLE in cards:
            self.enough = -1
            stamp()

    def __getattr__(self, event: str) -> object:
        return lambda *_: None


async def game(host: str, others: int) -> None:
    counter = Counter(others)
    counter.lan = await Lan.start(os.urandom(32), None, counter)  # type: ignore[arg-type]
    counter.lan.publish(b"a player")
    while order := await cue():
        if order.strip() == "open":
            counter.lan.publish(TABLE)
        else:
            print(time.process_time(), flush=True)


async def register(host: str, _others: int, *, probe: bool = False) -> None:
    name = os.urandom(8).hex()
    info = AsyncServiceInfo(
        SERVICE,
        f"{name}.{SERVICE}",
        port=4000,
        properties={"name": "a table"},
        addresses=[socket.inet_aton(host)],
        server=f"{name}.local.",
    )
    responder = AsyncZeroconf(ip_version=IPVersion.V4Only)
    await responder.async_register_service(info, cooperating_responders=not probe)
    await cue()


async def browse(_host: str, _others: int) -> None:
    browser = AsyncZeroconf(ip_version=IPVersion.V4Only)
    names: asyncio.Queue[str] = asyncio.Queue()

    def changed(name: str, state_change: ServiceStateChange, **_: object) -> None:
        names.put_nowait(name)

    AsyncServiceBrowser(browser.zeroconf, SERVICE, handlers=[changed])
    await AsyncServiceInfo(SERVICE, await names.get()).async_request(browser.zeroconf, 3000)
    stamp()
    await cue()


ROLES = {
    "game": game,
    "browse": browse,
    "register": register,
    "probe": lambda host, others: register(host, others, probe=True),
}


async def play_role(role: str, host: str, others: str) -> None:
    stamp()
    await cue()
    await ROLES[role](host, int(others))


@contextmanager
def machines(lan: PrivateLan, *roles: str) -> Iterator[list["subprocess.Popen[str]"]]:
    started = [
        subprocess.Popen(
            lan.command(n, [sys.executable, __file__, role, lan.address(n), len(roles) - 1]),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        for n, role in enumerate(roles)
    ]
    try:
        for machine in started:
            read(machine)
        yield started
    finally:
        for machine in started:
            machine.kill()
            machine.communicate()


def read(machine: "subprocess.Popen[str]") -> float:
    assert machine.stdout
    return float(machine.stdout.readline())


def nudge(*group: "subprocess.Popen[str]", order: str = "") -> float:
    now = time.monotonic()
    for machine in group:
        print(order, file=machine.stdin, flush=True)
    return now


def appearing_s(lan: PrivateLan, watcher: str, newcomer: str) -> float:
    with machines(lan, watcher, newcomer) as (watching, coming):
        nudge(watching)
        time.sleep(0.5)
        began = nudge(coming)
        return read(watching) - began


def opening_s(lan: PrivateLan) -> float:
    with machines(lan, "game", "game") as (watching, opening):
        nudge(watching, opening)
        read(watching)
        time.sleep(0.5)
        began = nudge(opening, order="open")
        return read(watching) - began


def meshing_s(lan: PrivateLan) -> float:
    with machines(lan, *["game"] * 4) as four:
        began = nudge(*four)
        return max(map(read, four)) - began


def idle_share(lan: PrivateLan) -> float:
    with machines(lan, *["game"] * 4) as four:
        nudge(*four)
        read(four[0])
        time.sleep(2)
        nudge(four[0])
        before = read(four[0])
        time.sleep(IDLE_S)
        nudge(four[0])
        return (read(four[0]) - before) / IDLE_S


def main(rounds: int) -> None:
    with PrivateLan(4) as lan:
        cases = {
            "zeroconf as it comes": lambda: appearing_s(lan, "browse", "probe"),
            "zeroconf without probing": lambda: appearing_s(lan, "browse", "register"),
            "a running game opens a table": lambda: opening_s(lan),
            "a game starts": lambda: appearing_s(lan, "game", "game"),
            "four games start, all linked": lambda: meshing_s(lan),
        }
        runs = [[case() for case in cases.values()] for _ in range(rounds)]
        medians = [statistics.median(times) for times in zip(*runs, strict=True)]
        for name, median in zip(cases, medians, strict=True):
            ratios = "".join(f"{median / baseline:9.2f}x" for baseline in medians[:2])
            print(f"{name:30}{median * 1000:8.1f} ms{ratios}")
        print("The ratios are to the first and to the second line.")
        print(f"idle CPU with three neighbours: {idle_share(lan):.2%}")


if __name__ == "__main__":
    if len(sys.argv) == 4:
        asyncio.run(play_role(*sys.argv[1:]))
    else:
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 7)
