"""A portrait as a seated figure: its body in the lamp's light, its chair, and its arms."""

import re

import pygame

from lanhearts.ui import cast
from lanhearts.ui.window.scene.art import from_svg
from lanhearts.ui.window.scene.shapes import code

# In a portrait's own coordinates.
FRAME = pygame.Rect(0, -12, 200, 312)
NOSE = (100, 92)
_FACE = pygame.Rect(48, 62, 104, 88)  # all that a mood changes
_CHAIR = (
    '<linearGradient id="l" gradientUnits="userSpaceOnUse" x1="0" x2="0" y1="96" y2="300">'
    '<stop stop-color="#7c2a26"/><stop offset=".6" stop-color="#3c1313"/>'
    '<stop offset="1" stop-color="#1c0b09"/></linearGradient>'
    '<path fill="url(#l)" stroke="#43230f" stroke-width="9" d="M8 320V146c0-62 184-62 184 0v174"/>'
    '<path fill="none" stroke="#a06c30" stroke-width="2" d="M6 190v-44c0-65 188-65 188 0v44"/>'
    '<path fill="none" stroke="#d9ad5a" stroke-width="3.4" stroke-linecap="round" '
    'stroke-dasharray=".1 11" d="M17 200v-53c0-52 166-52 166 0v53"/>'
)
_LAP = '<path fill="{}" d="M20 240h160v70H20z"/>'


class Bust:
    """One surface, on which only the face is drawn again: a set of moods at 4K would be 20 MB.

    `turn` is from -1, facing the left of the window, to 1.
    """

    def __init__(self, picture: str, scale: float, turn: float = 0.0) -> None:
        self.picture, self._scale, self._turn = picture, scale, turn
        size = (round(FRAME.width * scale), round(FRAME.height * scale))
        self._face = pygame.Rect([round(n * scale) for n in _FACE.move(-FRAME.x, -FRAME.y)])
        self.looks: tuple[cast.Mood, int] = ("calm", 0)
        light = _light(size, turn)
        self._face_light = light.subsurface(self._face).copy()
        self.surface = self._drawn(light.get_rect(), light)

    def look(self, mood: cast.Mood, gaze: int = 0) -> None:
        """`gaze` is -1 for the left of the window, 0 or 1."""
        if (mood, gaze) != self.looks:
            self.looks = (mood, gaze)
            self.surface.fill((0, 0, 0, 0), self._face)
            self.surface.blit(self._drawn(self._face, self._face_light), self._face)

    def _drawn(self, part: pygame.Rect, light: pygame.Surface) -> pygame.Surface:
        (mood, gaze), turn = self.looks, self._turn
        left, top, width, height = (length / self._scale for length in part)
        frame = (
            f'width="{part.width}" height="{part.height}" '
            f'viewBox="{left + FRAME.x} {top + FRAME.y} {width} {height}"'
        )
        text = re.sub(r'width=.*?viewBox=".*?"', frame, cast.drawing(self.picture, mood), count=1)
        lap = _LAP.format(_shaded(cast.colour(self.picture, "sleeve"), 0.5))
        text = re.sub('<rect id="ground".*', lap, text)
        for group, shift in (('id="face"', 5 * turn), ('class="gaze"', 2.4 * gaze)):
            text = text.replace(group, f'transform="translate({shift} 0)"')
        image = from_svg(text, part.size)
        image.blit(light, special_flags=pygame.BLEND_RGB_MULT)
        return image


def _light(size: tuple[int, int], turn: float) -> pygame.Surface:
    """Warm on the face and on the side towards the lamp, and dark beneath the table."""
    rows = (0.9, 1.0, 1.0, 1.0, 0.94, 0.7, 0.3, 0.12)
    small = pygame.Surface((3, len(rows)), depth=32)
    for y, bright in enumerate(rows):
        for x in range(3):
            share = bright * min(1.0, 1 - 0.06 * abs(x - 1) + 0.22 * turn * (x - 1))
            small.set_at((x, y), [round(share * warm) for warm in (255, 246, 230)])
    return pygame.transform.smoothscale(small, size)


def _shaded(colour: str, share: float) -> str:
    red, green, blue, _alpha = pygame.Color(colour).lerp("#1c0c0c", share)
    return code((red, green, blue))


def chair(scale: float) -> pygame.Surface:
    return _framed(_CHAIR, scale)


def arms(picture: str, scale: float, slope: float, hands: pygame.Vector2) -> pygame.Surface:
    """Elbows on a rim that drops by `slope` to the right, and wrists at `hands`."""
    sleeve, content = cast.colour(picture, "sleeve"), ""
    for way in (-1, 1):
        elbow = pygame.Vector2(100 + way * 72, 226 + way * 72 * slope * 0.7)
        wrist = hands + pygame.Vector2(way * 22, 0)
        forearm = f"M{elbow.x} {elbow.y}L{wrist.x} {wrist.y}"
        arm = f"M{100 + way * 62} 186L{forearm[1:]}"
        strokes = (
            (forearm, 34, '"#000" stroke-opacity=".3" transform="translate(0 6)"'),
            (arm, 31, f'"{_shaded(sleeve, 0.42)}"'),
            (arm, 25, f'"{_shaded(sleeve, 0.22)}" transform="translate(0 -2)"'),
            (forearm, 13, f'"{_shaded(sleeve, 0.06)}" transform="translate(0 -5)"'),
        )
        content += "".join(
            f'<path d="{path}" fill="none" stroke-linecap="round" stroke-linejoin="round" '
            f'stroke-width="{width}" stroke={paint}/>'
            for path, width, paint in strokes
        )
    return _framed(content, scale)


def hands(picture: str, scale: float) -> pygame.Surface:
    """Both, closed round the foot of a fan."""
    skin = cast.colour(picture, "hand")
    edge = _shaded(skin, 0.35)
    hand = (
        f'<path fill="{_shaded(skin, 0.06)}" stroke="{edge}" stroke-width="1.4" '
        'd="M-30 4c-2-12 8-16 16-15l6-6c5-3 9 1 6 6l-3 5C2-2 1 12-8 15c-10 3-20-1-22-11z"/>'
        f'<path fill="none" stroke="{edge}" stroke-width="1.2" d="M-3 1h-9M-4 8h-9"/>'
    )
    return from_svg(
        f'<svg width="68" height="42" viewBox="-34 -22 68 42" stroke-linecap="round">{hand}'
        f'<g transform="scale(-1 1)">{hand}</g></svg>',
        (round(68 * scale), round(42 * scale)),
    )


def _framed(content: str, scale: float) -> pygame.Surface:
    left, top, width, height = FRAME
    return from_svg(
        f'<svg width="{width}" height="{height}" viewBox="{left} {top} {width} {height}">'
        f"{content}</svg>",
        (round(width * scale), round(height * scale)),
    )
