"""The empty table: at once, then fine, then from the disk."""

import time
import tracemalloc

import pygame
import pytest

from lanhearts import paths
from lanhearts.settings import Settings
from lanhearts.ui.window.scene import BACKDROP_READY, backdrop, backdrops, lighting

SIZE = (400, 300)


@pytest.fixture
def rough_backdrop():
    """These tests want the fine one."""
    pygame.display.init()


def pixels(size=SIZE, **options):
    return pygame.image.tobytes(backdrop(size, Settings(), **options), "RGB")


def once_announced(size=SIZE):
    rough, deadline = pixels(size), time.monotonic() + 60
    while not (pygame.event.get(BACKDROP_READY) and (fine := pixels(size)) != rough):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return fine


def restart():
    backdrops._backdrop.cache_clear()


def test_the_middle_is_lit_felt_and_the_corner_is_dark():
    table = backdrop(SIZE, Settings())
    middle, corner = table.get_at((200, 150)), table.get_at((0, 0))
    assert middle.g > 100 > middle.r and max(corner[:3]) < 60


def test_the_fine_table_is_announced_and_comes_at_once_the_next_time():
    fine = once_announced()
    restart()
    assert pixels() == fine


@pytest.mark.parametrize("damage", [lambda data: data[:999], lambda data: data[:-9] + b"?" * 9])
def test_a_damaged_file_is_rendered_again(home, damage):
    fine = once_announced()
    (file,) = (home / "backdrops").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    restart()
    assert once_announced() == fine


def test_an_unwritable_home_is_no_error(home):
    home.write_text("a file, where the folder should be")
    fine = once_announced()
    restart()
    assert pixels(wait=True) == fine


def test_neither_rendering_nor_loading_holds_a_second_copy_of_the_picture(monkeypatch):
    monkeypatch.setattr(lighting, "_PIXELS_AT_ONCE", 4000)
    size = (1400, 900)
    pixels()  # numpy's own first allocations
    for _rendered_then_loaded in range(2):
        restart()
        tracemalloc.start()
        picture = backdrops._backdrop(backdrops._Request(size, False, False, "green", paths.home()))
        if not picture.fine:
            picture.refine(lambda: True)
            picture.store()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < size[0] * size[1] * 3 / 2


def test_only_a_few_files_are_kept(home, monkeypatch):
    monkeypatch.setattr(backdrops, "FILES_KEPT", 2)
    for width in range(400, 404):
        once_announced((width, 300))
    assert len(list((home / "backdrops").iterdir())) == 2


def test_a_backdrop_with_half_the_rows_fills_the_window_much_as_the_whole_one(monkeypatch):
    monkeypatch.setattr(backdrops, "_MOST_PIXELS", 1000)
    size, surface = (400, 301), pygame.Surface((400, 301))
    whole = pygame.surfarray.array3d(backdrop(size, Settings(), wait=True)).astype(int)
    lean = backdrop(size, Settings(), lean=True, wait=True)
    backdrops.lay(surface, lean, size)
    assert lean.size == (400, 151)
    assert abs(pygame.surfarray.array3d(surface) - whole).mean() < 5
    assert min(surface.get_at((200, 300))[:3]) > 0
