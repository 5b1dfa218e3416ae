"""The history screen: past matches, to replay or export."""

from functools import partial

from msgspec.structs import replace

from lanhearts.archive import PastMatch
from lanhearts.i18n import _, ngettext
from lanhearts.store import StoreError
from lanhearts.ui import archive_words
from lanhearts.ui.report import downloads_folder
from lanhearts.ui.window.app import App
from lanhearts.ui.window.archive.empty import draw_empty
from lanhearts.ui.window.archive.reading import ArchiveScreen
from lanhearts.ui.window.archive.replay import ReplayScreen
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.views import TableView

_PAGE = 50


class HistoryScreen(ArchiveScreen):
    """Reads only the pages that come into sight, so its speed does not depend on their number."""

    def __init__(self, app: App) -> None:
        self.count = 0
        self.opening: PastMatch | None = None
        self._pages: dict[int, list[PastMatch]] = {}
        super().__init__(app)

    def load(self) -> None:
        self.count, self._pages = self.archive.count(), {}

    def draw(self, ui: Ui) -> None:
        body = ui.page(_("History"), self.back)
        if self.trouble or not self.count:
            draw_empty(ui, body, "clock", self.trouble)
            return
        for index, box in ui.rows("matches", body, self.count, 60):
            if match := self._match(index):
                self._row(ui, box, index + 1, match)

    def _match(self, index: int) -> PastMatch | None:
        page, at = divmod(index, _PAGE)
        if page not in self._pages:
            try:
                self._pages[page] = self.archive.matches(page * _PAGE, _PAGE)
            except StoreError as error:
                self._pages[page] = []
                self.app.toast(str(error), warning=True)
        return self._pages[page][at] if at < len(self._pages[page]) else None

    def _row(self, ui: Ui, box: Box, number: int, match: PastMatch) -> None:
        export = box.cut_right(52, 6)
        ui.tile(box, f"replay {number}", partial(self._replay, match), default=number == 1)
        inside = box.inset(10, 8)
        _badge(ui, inside.cut_left(64, 12), match)
        icon = "clock" if self.opening is match else "play"
        ui.icon(inside.cut_right(28, 10), icon, theme.GOLD)
        top = inside.cut_top(22)
        when = archive_words.finished(match)
        ui.text(top.cut_right(122, 10), when, size=theme.SMALL, colour=theme.MUTED, align="right")
        game = archive_words.game_name(match.game)
        ui.text(top.cut_left(ui.width(game, bold=True), 10), game, bold=True)
        deals = ngettext("{count} deal", "{count} deals", match.deals).format(count=match.deals)
        ui.text(top, f"{deals} · {match.name}", size=theme.SMALL, colour=theme.MUTED)
        ui.text(inside, archive_words.standings(match), size=14)
        save, label = partial(self._export, match), _("Export the record")
        ui.button(export, label, save, look="row", icon="save", key=f"export {number}", bare=True)

    def _replay(self, match: PastMatch) -> None:
        # Reading a record checks every signature and shuffle in it, which takes a moment.
        if self.opening is None:
            self.opening = match
            self.app.background(partial(self._read, match), self._opened)

    def _read(self, match: PastMatch) -> TableView | str:
        from lanhearts.table import BadRecord, read_record  # the list opens sooner without it

        try:
            return replace(read_record(self.archive.record(match)), you=match.you)
        except StoreError as error:
            return str(error)
        except BadRecord as error:
            return archive_words.cannot_replay(str(error))

    def _opened(self, view: TableView | str) -> None:
        self.opening = None
        if isinstance(view, str):
            self.app.toast(view, warning=True)
        elif self.app.stack[-1:] == [self]:
            self.app.push(ReplayScreen(self.app, view))

    def _export(self, match: PastMatch) -> None:
        try:
            path = self.archive.export(match, downloads_folder())
        except StoreError as error:
            self.app.toast(str(error), warning=True)
        else:
            self.app.toast(_("The record is saved as {file}").format(file=path))


def _badge(ui: Ui, box: Box, match: PastMatch) -> None:
    won = match.you in match.winners
    ui.fill(box, theme.GOLD if won else theme.SUNKEN)
    if match.place is None:
        ui.icon(box, "eye", theme.MUTED, 24)
    else:
        ink = theme.INK if won else theme.TEXT
        ui.text(
            box, archive_words.own_result(match), size=17, colour=ink, bold=True, align="centre"
        )
