"""How the window and the terminal word statistics, past matches and the moments of a replay."""

from collections.abc import Sequence
from datetime import datetime

from lanhearts.archive import Award, Game, Mistakes, PastMatch, Person, Rival, Standing, Statistics
from lanhearts.archive.standings import BOT_RATINGS, FIRST_RATING, SETTLED_AFTER
from lanhearts.i18n import N_, _, ngettext
from lanhearts.rules import Hand, Trick
from lanhearts.ui import words
from lanhearts.ui.words.coach import mistake_kind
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
    return _("Against"), _("Ahead"), _("Tied"), _("Behind")


def all_games() -> str:
    return _("All games")


def standing_headings() -> tuple[str, str, str]:
    return _("Matches"), _("Wins"), _("Rating")


def standing_figures(row: Standing) -> tuple[str, str, str]:
    return str(row.matches), str(row.wins), str(row.rating) + "?" * row.provisional


def ranks(rows: Sequence[Standing]) -> list[int]:
    """Equal ratings share a rank."""
    ratings = [row.rating for row in rows]
    return [ratings.index(rating) + 1 for rating in ratings]


def head_to_head(rivals: Sequence[Rival]) -> str:
    score = _("vs {name} {ahead}:{behind}")
    return " · ".join(score.format(name=r.name, ahead=r.ahead, behind=r.behind) for r in rivals)


def rating_note() -> str:
    sentence = _(
        "Everyone starts at {first}, and gains more for finishing ahead of stronger players; "
        "an expert bot is {expert}."
    )
    return sentence.format(first=FIRST_RATING, expert=BOT_RATINGS["expert"])


def provisional_note() -> str:
    return _("A rating has a ? until {count} matches are played.").format(count=SETTLED_AFTER)


def last_played(person: Person) -> str:
    day = f"{datetime.fromtimestamp(person.seen_at):%Y-%m-%d}"
    return _("last played {day}").format(day=day)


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


def mistakes(found: Mistakes) -> str:
    """Empty until a deal has been reviewed."""
    if not found.deals:
        return ""
    if found.commonest is None:
        sentence = ngettext(
            "At a quick look, the coach found no mistake in the last deal.",
            "At a quick look, the coach found no mistake in the last {deals} deals.",
            found.deals,
        )
        return sentence.format(deals=found.deals)
    sentence = ngettext(
        "Mistakes cost {points} points in the last deal. Commonest: {kind}.",
        "Mistakes cost {points} points a deal in the last {deals} deals. Commonest: {kind}.",
        found.deals,
    )
    points, kind = f"{found.points_per_deal:.1f}", mistake_kind(found.commonest)
    return sentence.format(points=points, deals=found.deals, kind=kind)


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
