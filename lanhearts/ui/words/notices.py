"""Why something was refused or went wrong, and what to do about it."""

from lanhearts.i18n import N_, _, ngettext
from lanhearts.text import plain
from lanhearts.ui.words.names import player_name, seat_name, suit_name
from lanhearts.views import Notice, Player, TableView

_NOTICES = {
    "bad-pass": N_("That pass is not possible; choose the right number of your own cards."),
    "not-your-turn": N_("It is not your turn yet."),
    "not-in-hand": N_("You do not hold that card."),
    "must-open": N_("The first trick must open with the lowest club."),
    "must-follow-suit": N_("You hold the suit that was led, so you must follow it."),
    "no-points-on-first-trick": N_("No penalty cards on the first trick; play another card."),
    "hearts-not-broken": N_("Hearts are not broken yet; lead another suit."),
    "not-seated": N_("Only a seated player can do that; take a seat first."),
    "not-now": N_("That cannot be done just now."),
    "not-creator": N_("Only the person who opened the table can do that."),
    "too-few-chairs": N_("{name} people are seated, so these rules have too few chairs."),
    "no-hints": N_("Hints are turned off at this table."),
    "too-fast": N_("That was too fast; wait a moment and try again."),
    "bad-rules": N_("These rules cannot be played ({detail}); choose others."),
    "no-such-table": N_(
        "No table called “{name}” was found; check the name, or join by its address."
    ),
    "several-tables": N_("There are several tables ({detail}); say which one to join."),
    "unreachable": N_(
        "Nobody answers at {name}; check the address, the Wi-Fi and that computer's firewall."
    ),
    "password-needed": N_("This table is private; give its password to join."),
    "wrong-password": N_("That is not the table's password; ask for it and try again."),
    "too-many-tries": N_("Too many wrong passwords were tried; wait a minute and try again."),
    "other-version": N_(
        "The computer at {name} runs another version of the game; install the same one on both."
    ),
    "table-full": N_("Every seat is taken, so you are watching."),
    "too-crowded": N_("This table has no room for another spectator; try again later."),
    "nothing-to-resume": N_("This computer has no unfinished match; start a new one."),
    "sent-away": N_("The person who opened the table sent you away; choose another table."),
    "needs-newer": N_("This table needs a newer version of the game; update it on this computer."),
    "cannot-resume": N_(
        "This version cannot read that saved match as it was played, so it is left untouched; "
        "please send a report."
    ),
    "no-such-match": N_("No saved match is called “{name}”; choose one from the list."),
    "several-matches": N_("There are several saved matches ({detail}); say which one by its id."),
    "reunited": N_("You are at one table with {name} again."),
    "cards-lost": N_("This computer has lost its cards for this deal; the table will go on."),
    "new-identity": N_(
        "Another computer has a copy of this one's game folder, so this one is now a separate "
        "player; its history is kept."
    ),
    "sat-down": N_("{name} sat down."),
    "left-seat": N_("{name} got up."),
    "bot-stands-in": N_("A bot is playing for {name}."),
    "came-back": N_("{name} is back."),
    "renamed": N_("{detail} is now called {name}."),
    "new-browser": N_("{name} moved to another phone or browser."),
    "rules-changed": N_("The rules were changed."),
    "table-closed": N_("Everyone has left that table; join or open another."),
    "regrouped": N_("The computer with the table is out of reach, so this is a new one."),
    "new-host": N_("{name} hosts the table now; no card was lost."),
    "dealt-again": N_("The deal could not go on without {name}, so the cards are dealt again."),
    "two-histories": N_(
        "The host, {name}, showed two different histories of this match; play at another table."
    ),
    "forged-event": N_("The host, {name}, sent a forged move; play at another table."),
    "engines-disagree": N_(
        "This computer and {name} disagree about the match; install the same version on both."
    ),
    "no-network": N_("There is no network; connect to Wi-Fi, or play with bots."),
    "no-discovery": N_("Some tables may not show up ({detail}); join those by address."),
    "cannot-listen": N_(
        "Others cannot connect to this computer ({detail}); use Check the network to see why."
    ),
    "disk-trouble": N_(
        "The match cannot be saved ({detail}); free some space or check the folder's permissions."
    ),
    "database-set-aside": N_(
        "The saved matches were damaged, so they were moved to {name} and a new file was begun."
    ),
    "database-missing": N_(
        "This computer's saved games were missing; join an unfinished match again from the list."
    ),
    "history-rebuilt": N_(
        "The history was repaired from the match records; matches found: {name}."
    ),
    "second-instance": N_(
        "The game is already running here, so this copy is another player, kept in {name}."
    ),
    "record-not-written": N_(
        "The record could not be written to {name} ({detail}); export it from the history."
    ),
    "phones-failed": N_(
        "The page for phones cannot be served ({detail}); check the network and try again."
    ),
}
_NO_TABLE = N_("No table was found; open one, join by address, or check the network.")
_VERSIONS = {
    "older": N_(
        "The computer at {name} has an older version of the game and must update; Get the game "
        "hands it this one."
    ),
    "newer": N_(
        "{name} has a newer version of the game; update this computer, with Get the game on that "
        "one."
    ),
}


def notice(notice: Notice) -> str:
    """One sentence with the cause and what to do."""
    if notice.code == "no-such-table" and not notice.name:
        return _(_NO_TABLE)
    name, detail = plain(notice.name, 300), plain(notice.detail, 400).rstrip(".")
    if notice.code == "other-version" and detail in _VERSIONS:
        return _(_VERSIONS[detail]).format(name=name)
    if notice.code == "sat-down" and detail:
        bot = player_name(Player(name=detail))
        return _("{name} took over from {bot}.").format(name=name, bot=bot)
    if notice.code == "dealt-again" and not name:
        return _("The deal could not go on, so the cards are dealt again.")
    sentence = _(_NOTICES[notice.code])
    if not detail:
        sentence = type(sentence)(sentence.replace(" ({detail})", ""))
    return sentence.format(name=name or "?", detail=detail)


def news(item: Notice) -> str:
    """One of `TableView.news`."""
    return notice(item)


def refusal(code: str, view: TableView) -> str:
    """Why the viewer may not make a move, as exactly as the table allows."""
    deal, rules = view.deal, view.rules
    if code == "must-open":
        return _("The first trick must open with {card}.").format(card=rules.opener.label)
    if code == "must-follow-suit" and deal and deal.trick:
        led = deal.trick[0].card.suit
        sentence = _("You must follow suit: play {suit} {sign}.")
        return sentence.format(suit=suit_name(led), sign=led.sign)
    if code == "not-your-turn" and deal and deal.turn is not None and deal.turn != view.you:
        return _("Not yet: {name} plays now.").format(name=seat_name(view, deal.turn))
    if code == "bad-pass":
        return ngettext(
            "Choose {count} card from your hand to pass.",
            "Choose {count} different cards from your hand to pass.",
            rules.pass_size,
        ).format(count=rules.pass_size)
    return _(_NOTICES.get(code, _NOTICES["not-now"])).format(name="?", detail="?")
