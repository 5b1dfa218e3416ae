"""Drives a local game with no waiting."""

from lanhearts.views import Player
from lanhearts.views.intents import PassCards, PlayCard

ANI = Player(name="Ani", person="ani")


def run(game):
    """Do what is due until the game waits for the player. Returns the seconds of its pauses."""
    waited_s = 0.0
    while task := game.task:
        waited_s += task.pause_s
        game.finish(task, task.work())
    return waited_s


def move(game, chosen=None):
    deal = game.view.deal
    chosen = chosen or deal.legal[: game.view.rules.pass_size if deal.passing else 1]
    assert game.send(PassCards(chosen) if deal.passing else PlayCard(chosen[0])) is None
    return run(game)
