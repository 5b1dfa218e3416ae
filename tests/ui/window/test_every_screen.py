"""What holds for every screen, at the smallest size and in both languages."""

import numpy as np
import pygame
import pytest

from lanhearts import i18n
from lanhearts.ui.window.kit import canvas, theme
from tests.ui.window.gallery import SCREENS, open_screen

SMALLEST = (800, 600)


def luminance(colours):
    share = np.asarray(colours) / 255
    linear = np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


def contrast(first, second):
    one, other = luminance(first) + 0.05, luminance(second) + 0.05
    return np.maximum(one / other, other / one)


def faint_texts(window, monkeypatch):
    """The texts of one frame that miss WCAG AA against the pixels really beneath them."""
    write, faint = canvas.Canvas.text, []

    def measure(ui, box, text, **style):
        rect = ui.pixels(box.centred(height=10)).clip(ui.surface.get_clip())
        colour, size = style.get("colour", theme.TEXT), style.get("size", theme.BODY)
        is_shadow = colour == theme.SUNKEN
        if text and rect and ui.live and not is_shadow:
            beneath = pygame.surfarray.array3d(ui.surface.subsurface(rect))[::4, ::3]
            large = size >= 24 or (size >= 19 and style.get("bold"))
            if np.percentile(contrast(beneath, colour), 10) < (3 if large else 4.5):
                faint.append(text)
        write(ui, box, text, **style)

    with monkeypatch.context() as patched:
        patched.setattr(canvas.Canvas, "text", measure)
        window.draw()
    return faint


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_fits_the_smallest_window_and_its_text_stands_out(name, language, monkeypatch):
    i18n.set_language(language)
    window = open_screen(name, SMALLEST)
    assert faint_texts(window, monkeypatch) == []
    assert window.text and window.app.ui.clipped == []
    buttons = [each for each in window.controls.drawn if each.action and each.focusable]
    for button in buttons:
        assert button.scroll or window.surface.get_rect().contains(button.rect), button.key
        overlapped = [other.key for other in buttons if other.visible.colliderect(button.visible)]
        assert overlapped in ([], [button.key])


@pytest.mark.parametrize("name", ["home", "new-table-more", "waiting", "phones-stuck", "play"])
def test_tab_brings_every_control_into_sight_with_a_visible_focus(name):
    window = open_screen(name, SMALLEST)
    stops = {control.key for control in window.controls.drawn if control.focusable}
    reached = set()
    for _stop in stops:
        control = window.press("tab").controls.find(window.controls.focus)
        reached.add(control.key)
        if control.key == "hand":
            assert window.app.screen.scene.focused
            continue
        assert control.visible == control.rect
        edge = control.rect.left + (0 if control.typing else -3), control.rect.centery
        assert window.surface.get_at(edge)[:3] == theme.FOCUS, control.key
    assert reached == stops


def test_every_look_of_a_button_meets_wcag_aa_also_under_the_pointer():
    for name, look in theme.LOOKS.items():
        assert min(contrast(look.fill, look.ink), contrast(look.hover, look.ink)) >= 4.5, name


def test_chosen_and_focused_things_differ_in_lightness_and_not_only_in_hue():
    for other in ("row", "plain", "quiet", "disabled"):
        for light in (theme.LOOKS["chosen"].fill, theme.LOOKS["primary"].fill, theme.FOCUS):
            assert contrast(light, theme.LOOKS[other].fill) >= 3
    assert contrast(theme.EDGE, theme.PANEL) >= 3


@pytest.mark.parametrize("size", [(800, 600), (1366, 768), (900, 1600), (3440, 1440), (3840, 2160)])
def test_every_window_has_room_for_the_smallest_layout(size):
    scale = theme.scale_for(size)
    assert scale >= 1 and size[0] / scale >= 800 and size[1] / scale >= 600


@pytest.mark.parametrize("name", SCREENS)
def test_a_message_can_be_read_over_any_screen_and_leaves_a_qr_code_clear(name):
    window = open_screen(name, SMALLEST)
    for _screen in range(2):  # also the one beneath
        window.app.toast("Grandma Rose sat down.")
        toast, code = window.draw().controls.find("toast").rect, window.app.ui.qr_code
        assert toast.width > 2 * toast.height and window.surface.get_rect().contains(toast)
        assert not (code and code.colliderect(toast))
        if len(window.app.stack) > 1:
            window.app.pop()
