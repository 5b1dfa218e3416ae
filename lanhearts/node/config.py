"""How a node is to behave. Cheap to import, because the window's process needs it too."""

from msgspec import Struct

from lanhearts.views.table import Level


class Config(Struct, frozen=True):
    name: str
    portrait: str = ""
    interface: str | None = None
    auto: bool = False  # a bot chooses this player's moves
    level: Level = "normal"  # of that bot
    think_s: float = 0.5
    record: str | None = None  # the file for the match record
    finish_settled: bool = True  # play out for this player a deal whose score is settled
    follow: bool = False  # move to another table of the match without asking, whatever is lost
    reads_scores: bool = True  # this player presses Continue after a deal
    matches: int | None = None  # after so many, do not move on to the next waiting room
    always_ready: bool = False
    resuming: bool = False
    resumes: str = ""  # which match, if not the latest
    visitor: bool = False  # only looks at the lobby: no identity, no disk, not listed
