"""Table talk. It is not part of the match, so it goes past the log and is not kept."""

from msgspec.structs import replace

from lanhearts.node.messages import Chat
from lanhearts.node.session.replica import Replica
from lanhearts.rate_limit import Buckets, Rate
from lanhearts.table.state import State, person_id
from lanhearts.text import CHAT_LIMIT, NAME_LIMIT, apart, plain
from lanhearts.views import ChatLine, Notice

KEPT_LINES = 50
KEPT_NEWS = 8
LIMIT = Rate(per_s=1, burst=6)  # for each seat, and for all spectators together


class Backlog:
    """What was lately said and what happened. It goes along from one table to the next."""

    def __init__(self) -> None:
        self.lines: tuple[ChatLine, ...] = ()
        self.news: tuple[Notice, ...] = ()

    def say(self, line: ChatLine) -> None:
        serial = self.lines[-1].serial + 1 if self.lines else 1
        self.lines = (*self.lines[1 - KEPT_LINES :], replace(line, serial=serial))

    def tell(self, news: Notice) -> None:
        serial = self.news[-1].serial + 1 if self.news else 1
        self.news = (*self.news[1 - KEPT_NEWS :], replace(news, serial=serial))


class TableChat:
    def __init__(self, replica: Replica, backlog: Backlog) -> None:
        self._replica, self._backlog = replica, backlog
        self._buckets = Buckets[int | None](LIMIT)

    def say(self, now: float, state: State, chat: Chat) -> bool:
        """False if it came too fast."""
        replica = self._replica
        if not self._add(now, state, replica.me, chat):
            return False
        host = replica.raft.host
        for peer in replica.peers if host in (None, replica.me) else [host]:
            replica.send(peer, chat)
        return True

    def hear(self, now: float, state: State, sender: bytes, chat: Chat) -> None:
        replica = self._replica
        author = chat.author if chat.author and sender == replica.raft.host else sender
        if self._add(now, state, author, chat) and replica.hosting:
            for peer in replica.peers:
                if peer != sender:
                    replica.send(peer, replace(chat, author=author))

    def _add(self, now: float, state: State, author: bytes, chat: Chat) -> bool:
        seat = state.seat_of(person_id(author, chat.guest))
        person = None if seat is None else state.seats[seat].person
        if person is None or person.machine != author:
            seat, person = None, None
        if not self._buckets[seat].take(now):
            return False
        nudges = person and chat.nudged is not None and chat.nudged < len(state.seats)
        seated = (each.name for each in state.people)
        line = ChatLine(
            serial=0,
            name=person.name if person else apart(plain(chat.name, NAME_LIMIT), seated),
            seat=seat,
            text=plain(chat.text, CHAT_LIMIT),
            emote=chat.emote,
            nudged=chat.nudged if nudges else None,
        )
        if line.text or line.emote or line.nudged is not None:
            self._backlog.say(line)
        return True
