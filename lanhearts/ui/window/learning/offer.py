"""Offers the lessons, once, to someone new."""

from functools import partial

from lanhearts.i18n import _
from lanhearts.ui.window.app import App
from lanhearts.ui.window.learning.lessons import LessonsScreen
from lanhearts.ui.window.screens.dialogs import Answer, Question


def offer_lessons(app: App) -> Question:
    app.change(taught=True)
    text = _(
        "Six short lessons teach you the game by playing it. They take less than five minutes."
    )
    answers = [
        Answer(_("Teach me"), partial(app.open, LessonsScreen), "primary"),
        Answer(_("I know how to play")),
    ]
    question = Question(app, _("New to Hearts?"), text, answers)
    question.of_stage = False  # It is asked as the welcome gives way to the home screen.
    return question
