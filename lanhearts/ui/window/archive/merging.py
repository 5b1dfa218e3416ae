"""Joining the records of someone who has played under several ids, and undoing that."""

from collections.abc import Callable, Sequence
from functools import partial

from lanhearts.archive import Person
from lanhearts.i18n import _
from lanhearts.store import StoreError
from lanhearts.ui import archive_words, words
from lanhearts.ui.window.archive.reading import ArchiveScreen
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.screens.dialogs import Dialog


def draw_offer(ui: Ui, column: Box, screen: ArchiveScreen, alike: Sequence[Person]) -> None:
    box = column.cut_top(50, 10)
    ui.fill(box, theme.SUNKEN, edge=theme.GOLD)
    inside = box.inset(8)
    apart = partial(_decide, screen, partial(screen.archive.keep_apart, alike))
    merge = partial(open_merging, screen, alike[0], alike[1:])
    for label, action in ((_("No"), apart), (_("Merge…"), merge)):
        width = max(70, ui.button_width(label, size=15))
        ui.button(inside.cut_right(width, 8), label, action, size=15)
    question = _("Are {names} the same person?")
    names = words.listed(person.name for person in alike)
    ui.caption(inside.inset(6, 0), question.format(names=names), size=15)


def open_merging(screen: ArchiveScreen, person: Person, ticked: Sequence[Person] = ()) -> None:
    try:
        screen.app.push(MergeDialog(screen, person, ticked))
    except StoreError as error:
        screen.app.toast(str(error), warning=True)


def _decide(screen: ArchiveScreen, decision: Callable[[], None]) -> None:
    try:
        decision()
    except StoreError as error:
        screen.app.toast(str(error), warning=True)
    screen.reload()


class MergeDialog(Dialog):
    def __init__(self, screen: ArchiveScreen, person: Person, ticked: Sequence[Person]) -> None:
        super().__init__(screen.app)
        self.beneath, self.person, self.ticked = screen, person, set(ticked)
        others = (each for each in screen.archive.people() if each.keys != person.keys)
        self.others = sorted(others, key=lambda each: each.given_name != person.given_name)

    def _tick(self, other: Person, on: bool) -> None:
        self.ticked = self.ticked | {other} if on else self.ticked - {other}

    def _deciding(self, decision: Callable[[], None]) -> Callable[[], None]:
        return self.closing(partial(_decide, self.beneath, decision))

    def draw(self, ui: Ui) -> None:
        archive, title = self.beneath.archive, _("Who else is {name}?")
        title = title.format(name=self.person.name)
        with ui.dialog(title, self.back, width=560, footer=44) as (column, footer):
            about = _(
                "A new phone, browser or computer can start a second record. Merging adds them "
                "up, and can be undone here."
            )
            ui.paragraph(column, about, colour=theme.MUTED, size=15)
            for other in self.others:
                label = f"{other.name} · {archive_words.last_played(other)}"
                tick = partial(self._tick, other)
                ui.toggle(column.cut_top(theme.ROW, 4), label, other in self.ticked, tick)
        cancel, *undo, merge = footer.columns(3 if self.person.merged else 2)
        ui.button(cancel, _("Cancel"), self.back, default=True)
        for box in undo:
            ui.button(
                box, _("Undo merging"), self._deciding(partial(archive.separate, self.person))
            )
        joining = self._deciding(partial(archive.merge, [self.person, *self.ticked]))
        ui.button(merge, _("Merge"), joining if self.ticked else None, look="primary")
