"""Why a table stands still or has split, and what each way out costs."""

from lanhearts.i18n import _, ngettext
from lanhearts.ui.words.names import listed
from lanhearts.views import Hold, TableView


def hold(view: TableView) -> str:
    """Why the table is not moving; empty if it is."""
    if view.hold is None:
        return ""
    kind, names, seconds = view.hold.kind, listed(view.hold.names), view.hold.seconds_left
    if kind == "stuck" and view.other_table and view.other_table.ahead:
        return other_table(view)
    if view.hold.stopped_by:
        return _("{name} stopped for tonight; the match is saved.").format(
            name=view.hold.stopped_by
        )
    if kind == "break":
        sentence = _("{names} called a tea break.")
    elif kind == "electing":
        sentence = _("Finding the others again…")
    elif kind == "nobody":
        sentence = _("No player is at the table, so the bots are waiting.")
    elif kind == "absent" and seconds is None:
        sentence = _("Waiting for {names} to come back.")
    elif kind == "absent":
        sentence = _("Waiting for {names}; a bot stands in after {seconds} s.")
    else:
        sentence = _stuck(view.hold, on_a_phone=view.identity is not None)
    return sentence.format(names=names or _("the others"), seconds=seconds)


def _stuck(hold: Hold, on_a_phone: bool) -> str:
    if on_a_phone and (hold.offline or hold.cut_off):
        return _("The laptop cannot reach the others; check its Wi-Fi. Your seat is kept.")
    if hold.offline:
        return _("This computer is offline. Your cards are kept until it is back on the Wi-Fi.")
    if hold.cut_off:
        return _("This computer cannot reach the others; check its Wi-Fi. Your seat is kept.")
    return _("Waiting for {names}. The same cards are kept for when you are together again.")


def going_on(view: TableView) -> str:
    """What it costs to go on without those who are missing."""
    stands_in = _("Bots will play for those who are missing, until they are back.")
    if view.hold is None or not view.hold.drops_deal:
        return stands_in
    dropped = _("This deal and its points will not count, and the cards are dealt again.")
    return f"{dropped} {stands_in}"


def other_table(view: TableView) -> str:
    """That the match is being played at two tables; empty if it is not."""
    other = view.other_table
    if other is None:
        return ""
    names = listed(other.names)
    if not other.ahead:
        return _("This match is also open with {names}, who can join you here.").format(names=names)
    said = (
        _("This match was finished with {names}.")
        if other.finished
        else _("This match is going on with {names}.")
    )
    if not other.deals_lost:
        cost = _("If you join them, the deal under way here will not count.") * other.drops_deal
        return f"{said.format(names=names)} {cost}".strip()
    cost = ngettext(
        "If you join them, the {count} deal that you played apart will not count.",
        "If you join them, the {count} deals that you played apart will not count.",
        other.deals_lost,
    )
    return f"{said.format(names=names)} {cost.format(count=other.deals_lost)}"


def leaving(view: TableView) -> str:
    """Whom this laptop's leaving would affect; empty if nobody."""
    leave, sentences = view.actions.leave, []
    if leave.strands:
        sentence = ngettext(
            "The phone of {names} plays through this computer, and will be cut off.",
            "The phones of {names} play through this computer, and will be cut off.",
            len(leave.strands),
        )
        sentences.append(sentence.format(names=listed(leave.strands)))
    if leave.holds_up:
        sentence = _("Without this computer, {names} must wait or deal again.")
        sentences.append(sentence.format(names=listed(leave.holds_up)))
    if leave.redeals:
        sentences.append(_("If they play on without you, this deal is dealt again."))
    if leave.strands and leave.resumable:
        sentences.append(_("The match is saved, and you can resume it."))
    return " ".join(sentences)
