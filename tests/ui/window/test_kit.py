"""The widgets, worked by mouse and keyboard."""

from functools import partial

import pygame
import pytest

from lanhearts.ui.window.kit import Box, Field
from lanhearts.ui.window.screen import Screen
from tests.ui.window.driver import Driver

CTRL, SHIFT = pygame.KMOD_CTRL, pygame.KMOD_SHIFT


class Sampler(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.field, self.pressed = Field(limit=12), []

    def draw(self, ui):
        ui.field(Box(20, 20, 300, 40), "field", self.field, default=True)
        ui.button(Box(20, 80, 300, 40), "Go", partial(self.pressed.append, "Go"))
        for index, row in ui.rows("list", Box(400, 20, 300, 400), 10_000, 40):
            ui.button(row, f"row {index}", partial(self.pressed.append, index))


@pytest.fixture
def window():
    window = Driver()
    window.app.open(Sampler)
    return window.draw()


def test_a_field_edits_at_the_caret_in_any_script(window):
    window.type("Աի").press("left").type("ն").press("end").type(" Ani").press("backspace")
    assert window.app.screen.field.text == "Անի An"
    window.press("backspace", mod=CTRL).press("home", "delete")
    assert window.app.screen.field.text == "նի "


def test_typing_replaces_the_selection_and_stops_at_the_limit(window):
    window.type("hello").press("left", "left", mod=SHIFT).type("p")
    assert window.app.screen.field.text == "help"
    assert window.press("a", mod=CTRL).type("x" * 50).app.screen.field.text == "x" * 12


def test_pasted_text_becomes_one_harmless_line(window, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: " a\x1b\u202eb\r\nc\x00\n")
    assert window.press("v", mod=CTRL).app.screen.field.text == "ab c"


def test_paste_works_on_an_armenian_keyboard(window, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "pasted")
    window.event(pygame.KEYDOWN, key=ord("վ"), scancode=pygame.KSCAN_V, mod=CTRL)
    assert window.app.screen.field.text == "pasted"


def test_an_input_method_shows_its_draft_and_keeps_the_keys_until_it_commits(window):
    window.type("a").event(pygame.TEXTEDITING, text="ni", start=0, length=0)
    window.press("backspace", "escape")
    assert "ani" in window.text and window.app.screen.field.text == "a"
    assert window.type("你").app.screen.field.text == "a你"


def test_sliding_off_a_button_does_not_press_it(window):
    window.event(pygame.MOUSEBUTTONDOWN, pos=(50, 100), button=1)
    window.event(pygame.MOUSEBUTTONUP, pos=(50, 300), button=1)
    assert window.app.screen.pressed == []
    assert window.click("Go").app.screen.pressed == ["Go"]


def test_arrows_walk_down_a_long_list_of_which_only_a_screenful_is_drawn(window):
    window.click("row 0").press(*["down"] * 30, "return")
    assert window.app.screen.pressed == [0, 30]
    assert len(window.controls.drawn) < 20
    assert "row 9999" in window.press("end").text


def test_the_wheel_and_the_bar_scroll(window):
    window.event(pygame.MOUSEMOTION, pos=(500, 200)).event(pygame.MOUSEWHEEL, y=-3)
    assert "row 0 " not in window.text
    bar = window.controls.find("list bar").rect
    assert "row 9999" in window.click_at((bar.centerx, bar.bottom - 1)).text


def test_a_row_scrolled_out_of_its_list_cannot_be_clicked(window):
    window.click_at((500, 445))
    assert window.app.screen.pressed == []


def test_a_toast_goes_by_itself_and_a_still_screen_asks_for_no_frame(window):
    window.app.toast("Tea is ready")
    assert "Tea is ready" in window.draw().text and window.app.frame_due_at < window.now + 10
    assert "Tea is ready" not in window.wait(10).text
    assert window.app.frame_due_at == float("inf")


def test_backspace_takes_a_whole_emoji():
    field = Field("a🧑🏿‍🚀")
    field.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_BACKSPACE, mod=0))
    assert field.text == "a"
