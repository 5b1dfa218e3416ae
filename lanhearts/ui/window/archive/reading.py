"""What the screens that read the archive share: it is shown at once, and repaired meanwhile."""

from lanhearts import paths
from lanhearts.archive import Archive, rebuild
from lanhearts.store import StoreError
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.screen import Screen
from lanhearts.views import Notice


class ArchiveScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.archive = Archive(paths.home())
        self.trouble = ""
        self.reload()
        app.background(self._repair, self._repaired)

    def load(self) -> None:
        """Read what the screen shows. May raise `StoreError`."""
        raise NotImplementedError

    def reload(self) -> None:
        try:
            self.archive = Archive.of(paths.home(), self.app.view.person)
            self.load()
            self.trouble = ""
        except StoreError as error:
            self.trouble = str(error)

    def _repair(self) -> list[Notice]:
        try:
            return rebuild(self.archive.folder, thorough=False)
        except StoreError:  # Whatever keeps the screen from reading is on it already.
            return []

    def _repaired(self, notices: list[Notice]) -> None:
        for notice in notices:
            self.app.toast(words.notice(notice))
        self.reload()  # also with no news, as the node may have done the repair meanwhile
