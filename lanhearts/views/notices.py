"""What a node has to tell its player, as codes that each UI puts into words."""

from typing import Literal

from msgspec import Struct

Code = Literal[
    # A move was refused. `name` is the card, where there is one.
    "bad-pass",
    "not-your-turn",
    "not-in-hand",
    "must-open",
    "must-follow-suit",
    "no-points-on-first-trick",
    "hearts-not-broken",
    # Another intent was refused.
    "not-seated",
    "not-now",
    "not-creator",
    "too-fast",
    "too-few-chairs",  # name: how many people sit
    "no-hints",
    "bad-rules",  # detail: the reason
    # Finding a table. `name` is what was asked for, if anything.
    "no-such-table",
    "several-tables",  # detail: their names
    "unreachable",  # name: the address
    "password-needed",
    "wrong-password",
    "too-many-tries",
    "other-version",  # name: the machine's address, or the table; detail: "older" or "newer"
    "table-full",  # watching instead
    "too-crowded",  # no room for another spectator
    "nothing-to-resume",
    # What happened at the table.
    "sent-away",
    "needs-newer",  # the table or the saved match holds something that this version does not know
    "cannot-resume",  # a stored event no longer folds
    "no-such-match",  # name
    "several-matches",  # detail: their names and ids
    "reunited",  # name: who is at the table that we moved to
    "cards-lost",  # this machine no longer has its secret for this deal
    "table-closed",  # everyone who played there has left
    "regrouped",  # the creator vanished, and the rest moved to a new table
    "new-host",  # name
    "dealt-again",  # name: who could not go on
    "two-histories",  # name: the host
    "forged-event",  # name: the host
    "engines-disagree",  # name: the other machine
    # `TableView.news`. `name` is the person, and `detail` the one before them.
    "sat-down",
    "left-seat",
    "bot-stands-in",
    "came-back",
    "renamed",
    "new-browser",
    "rules-changed",
    # This machine. `detail` is the cause, as the system or the store put it.
    "no-network",
    "no-discovery",
    "cannot-listen",
    "disk-trouble",
    "database-set-aside",  # name: where the damaged file is now
    "database-missing",  # it was deleted, and with it any unfinished match
    "history-rebuilt",  # name: how many matches were read back from their records
    "new-identity",  # another computer runs a copy of our home folder
    "second-instance",  # name: the folder that this instance uses
    "record-not-written",  # name: the file
    "phones-failed",
]


class Notice(Struct, frozen=True):
    code: Code
    name: str = ""
    detail: str = ""
    serial: int = 0  # rises, so that a UI shows each notice once
