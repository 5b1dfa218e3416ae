"""Dialogs that say or ask one thing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Field, Ui, theme
from lanhearts.ui.window.screen import Screen


class Dialog(Screen):
    overlay = True
    of_stage = True

    def closing(self, action: Callable[[], object]) -> Callable[[], None]:
        """An action that closes this dialog first."""

        def close_and_act() -> None:
            self.app.pop(self)
            action()

        return close_and_act


@dataclass(frozen=True)
class Answer:
    label: str
    action: Callable[[], object] = lambda: None
    look: str = "plain"


class Question(Dialog):
    """The first answer has the focus, so it should be the harmless one."""

    def __init__(self, app: App, title: str, text: str, answers: Sequence[Answer]) -> None:
        super().__init__(app)
        self.title, self.text, self.answers = title, text, answers

    def draw(self, ui: Ui) -> None:
        width = max(480, 200 * len(self.answers))
        with ui.dialog(self.title, self.back, width=width, footer=48) as (column, footer):
            ui.paragraph(column, self.text)
        for box, answer in zip(footer.columns(len(self.answers)), self.answers, strict=True):
            action, first = self.closing(answer.action), answer is self.answers[0]
            ui.button(box, answer.label, action, look=answer.look, default=first)


class Prompt(Dialog):
    """Asks for a line of text."""

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        answers: dict[str, Callable[[str], object]],
        *,
        hint: str = "",
        typed: str = "",
    ) -> None:
        super().__init__(app)
        self.title, self.text, self.answers, self.hint = title, text, answers, hint
        self.field = Field(typed, limit=200)

    def draw(self, ui: Ui) -> None:
        typed = self.field.text
        actions = [
            self.closing(partial(answer, typed)) if typed.strip() else None
            for answer in self.answers.values()
        ]
        with ui.dialog(self.title, self.back, footer=44) as (column, footer):
            ui.paragraph(column, self.text, gap=14)
            box = column.cut_top(46, theme.GAP)
            ui.field(box, "answer", self.field, hint=self.hint, submit=actions[0], default=True)
        boxes = footer.columns(len(actions))
        for index, label in enumerate(self.answers):
            ui.button(boxes[index], label, actions[index], look="plain" if index else "primary")
