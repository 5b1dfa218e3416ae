"""The real window on a private screen whose pixels can be read, as a phone's camera would."""

import os
import subprocess
from contextlib import contextmanager

import numpy
import zxingcpp

from tests.live.household import LANHEARTS

WIDTH, HEIGHT = 1280, 720


@contextmanager
def running(*command, **options):
    with subprocess.Popen([*map(str, command)], text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def xvfb(width, height, *options):
    """Yields the name of the display."""
    screen = ("-screen", 0, f"{width}x{height}x24", "-nolisten", "tcp", "-noreset")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with running("Xvfb", "-displayfd", 1, *screen, *options, **pipes) as server:
        yield f":{server.stdout.readline().strip()}"


@contextmanager
def window(folder, *arguments):
    """Runs `lanhearts` with these arguments. The array it yields is the screen, live."""
    with xvfb(WIDTH, HEIGHT, "-fbdir", folder) as name:
        display = {"DISPLAY": name, "SDL_VIDEODRIVER": "x11"}
        with running(*LANHEARTS, *arguments, env=os.environ | display):
            dump = numpy.memmap(folder / "Xvfb_screen0", numpy.uint8, "r")
            yield dump[-4 * WIDTH * HEIGHT :].reshape(HEIGHT, WIDTH, 4)[..., :3]


def qr_code_on(screen):
    found = zxingcpp.read_barcodes(numpy.array(screen), zxingcpp.BarcodeFormat.QRCode)
    return found[0].text if found else None
