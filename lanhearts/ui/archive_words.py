"""How the window and the terminal word statistics, past matches and the moments of a replay."""

from datetime import datetime

from lanhearts.archive import Award, Game, PastMatch, Rival, Statistics
from lanhearts.i18n import N_, _, ngettext
from lanhearts.rules import Hand, Trick
from lanhearts.ui import words
from lanhearts.views import DealResult

_PLACES = (N_("1st"), N_("2nd"), N_("3rd"), N_("4th"), N_("5th"), N_("6th"))
_BOTS = {
    "easy": N_("Easy bots"),
    "casual": N_("Casual bots"),
    "normal": N_("Normal bots"),
    "expert": N_("Expert bots"),
}
_AWARDS = {
    "sun": N_("Sunshine"),
    "moon": N_("Moon shot"),
    "moon-stopped": N_("Moon stopper"),
    "comeback": N_("Comeback"),
    "close": N_("By a whisker"),
    "queens": N_("The queen's favourite"),
    "clean": N_("Clean hands"),
    "bonus": N_("Jack catcher"),
}


def nothing_yet() -> str:
    return _("No finished matches yet. Play one to the end, and it will be here.")


def cannot_replay(cause: str) -> str:
    sentence = _("This record cannot be replayed ({cause}); ask another player for their copy.")
    return sentence.format(cause=cause.rstrip("."))


def game_name(game: Game) -> str:
    name = words.variant_name(game.variant)
    if game.players == 4:
        return name
    players = ngettext("{count} player", "{count} players", game.players)
    return f"{name} · {players.format(count=game.players)}"


def place_name(place: int) -> str:
    return _(_PLACES[place - 1])


def rival_name(rival: Rival) -> str:
    return _(_BOTS.get(rival.name, rival.name)) if rival.bot else rival.name


def rival_headings() -> tuple[str, str, str, str]:
    return _("Against"), _("Won"), _("Tied"), _("Lost")


def figures(record: Statistics) -> list[tuple[str, str]]:
    """Labels and values, the weightiest first."""
    return [
        (_("Matches"), str(record.matches)),
        (_("Wins"), _with_share(record.wins, record.matches)),
        (_("Points per deal"), f"{record.points_per_deal:.1f}"),
        (_("Clean deals"), _with_share(record.clean_deals, record.deals)),
        (_("Queens taken"), _with_share(record.queens, record.deals)),
        (_("Moons"), str(record.moons)),
        (_("Wins in a row"), str(record.streak)),
        (_("Best streak"), str(record.best_streak)),
    ]


def _with_share(count: int, total: int) -> str:
    return f"{count} · {count / total:.0%}" if total else str(count)


def finished(match: PastMatch) -> str:
    return f"{datetime.fromtimestamp(match.finished_at):%Y-%m-%d %H:%M}"


def own_result(match: PastMatch) -> str:
    return _("Watched") if match.place is None else place_name(match.place)


def standings(match: PastMatch) -> str:
    """Everyone's final score, the lowest first."""
    ranked = sorted(zip(match.scores, match.players, strict=True), key=lambda each: each[0])
    return words.tally((words.player_name(player), score) for score, player in ranked)


def award_title(award: Award) -> str:
    return _(_AWARDS[award.kind])


def award_reason(award: Award) -> str:
    """A sentence that names the player."""
    count = award.count
    match award.kind:
        case "sun":
            said = ngettext(
                "{name} took every trick of a deal.",
                "{name} took every trick in {count} deals.",
                count,
            )
        case "moon":
            said = ngettext(
                "{name} shot the moon once.", "{name} shot the moon {count} times.", count
            )
        case "moon-stopped":
            said = ngettext("{name} stopped a moon.", "{name} stopped {count} moons.", count)
        case "comeback":
            said = _("{name} won from {count} points behind.")
        case "close":
            said = ngettext("{name} won by {count} point.", "{name} won by {count} points.", count)
        case "queens":
            said = _("{name} took the queen of spades {count} times.")
        case "clean":
            said = _("{name} got through {count} deals without a penalty card.")
        case "bonus":
            said = _("{name} took the jack of diamonds {count} times.")
    return said.format(name=words.player_name(award.player), count=count)


def labels(hand: Hand) -> str:
    return " ".join(card.label for card in hand)


def trick_taken(result: DealResult, trick: Trick) -> str:
    name = words.player_name(result.players[trick.winner])
    if not trick.points:
        return _("{name} takes the trick.").format(name=name)
    sentence = ngettext(
        "{name} takes the trick and {count} point.",
        "{name} takes the trick and {count} points.",
        abs(trick.points),
    )
    return sentence.format(name=name, count=trick.points)
