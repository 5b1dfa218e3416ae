"""Times every level on the same positions, and how long the expert holds up another thread."""

import threading
import time
from dataclasses import replace
from functools import partial
from random import Random

from lanhearts import bots
from lanhearts.bots import arena, baseline
from lanhearts.bots.turn import Turn
from lanhearts.rules import Position, Rules

DEALS = 4
TICK_S = 0.005


def positions() -> list[Position]:
    """Seat 0's choices in a few deals."""
    found = []
    for number in range(1, DEALS + 1):
        start = arena.dealt(Rules(passing="rotation"), number, [0] * 4, Random(number))
        finished, _ = arena.play_deal(start, [baseline.choose] * 4)
        found.append(start.seen_by(0))
        for index, play in enumerate(finished.plays):
            if play.seat == 0:
                found.append(replace(finished, plays=finished.plays[:index]).seen_by(0))
    return [position for position in found if len(Turn.of(position).legal) > 1]


def cpu_ms(player: arena.Player, position: Position) -> float:
    started = time.process_time()
    player(position)
    return 1000 * (time.process_time() - started)


def worst_delay_ms(worker: threading.Thread) -> float:
    """How late this thread wakes from a short sleep, at worst, while the worker runs."""
    worker.start()
    worst_s = 0.0
    while worker.is_alive():
        started = time.perf_counter()
        time.sleep(TICK_S)
        worst_s = max(worst_s, time.perf_counter() - started - TICK_S)
    return 1000 * worst_s


def main() -> None:
    views = positions()
    players = {"baseline": baseline.choose}
    players |= {level: partial(bots.choose, level=level) for level in bots.LEVELS}
    players["expert"](views[1])  # loads numpy and the weights
    for name, player in players.items():
        took = [cpu_ms(player, view) for view in views]
        print(f"{name:9}{sum(took) / len(took):7.1f} ms a move, {max(took):7.1f} at most (CPU)")
    idle = worst_delay_ms(threading.Thread(target=time.sleep, args=(1,)))
    busy = worst_delay_ms(threading.Thread(target=lambda: list(map(players["expert"], views[:10]))))
    print(f"another thread wakes up to {busy:.1f} ms late beside the expert, {idle:.1f} ms alone")


if __name__ == "__main__":
    main()
